/**
 * Sorts data of any size into one total order. Programs use {@code org.totalsort} and {@code org.totalsort.model}. The
 * other exported packages are for engines and stores.
 */
@SuppressWarnings("requires-automatic")
module org.totalsort {
    requires com.github.luben.zstd_jni;
    requires com.ibm.icu;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires transitive org.jspecify;
    requires org.tukaani.xz;
    requires tools.jackson.core;

    exports org.totalsort;
    exports org.totalsort.model;
    exports org.totalsort.spi;
    exports org.totalsort.spi.routing;
    exports org.totalsort.storage;

    uses org.totalsort.spi.EngineProvider;
    uses org.totalsort.storage.StorageProvider;
}
