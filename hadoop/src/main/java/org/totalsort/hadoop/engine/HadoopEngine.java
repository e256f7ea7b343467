package org.totalsort.hadoop.engine;

import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import org.totalsort.hadoop.job.Scratch;
import org.totalsort.hadoop.job.Settings;
import org.totalsort.hadoop.storage.HadoopStorage;
import org.totalsort.model.Format;
import org.totalsort.spi.EngineProvider;
import org.totalsort.spi.Resources;
import org.totalsort.spi.Shuffle;
import org.totalsort.storage.ClusterSettings;
import org.totalsort.storage.Location;
import org.totalsort.storage.Source;

/** The service by which the core finds MapReduce. */
public final class HadoopEngine implements EngineProvider {
    @Override
    public String name() {
        return HadoopStorage.ENGINE;
    }

    @Override
    public boolean reads(Format format) {
        return format instanceof Format.Sequence;
    }

    @Override
    public Shuffle open(ClusterSettings settings, Resources resources, List<Source> inputs, @Nullable Location output) {
        return HadoopShuffle.attempt(() -> {
            JobConf conf = new JobConf(Settings.of(settings));
            Path place = HadoopStorage.protectedPlace(inputs, output, conf);
            if (place != null) {
                conf.set(Scratch.PLACE, place.toUri().toString());
            }
            return new HadoopShuffle(
                    conf,
                    new Sizing(conf, resources),
                    inputs,
                    new Scratch(conf, resources.directories().get(0)));
        });
    }
}
