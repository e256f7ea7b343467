/** Sorts data of any size into one total order. */
module org.totalsort {
    requires com.fasterxml.jackson.core;
    requires com.github.luben.zstd_jni;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires transitive org.jspecify;
    requires org.tukaani.xz;

    exports org.totalsort;
    exports org.totalsort.model;

    uses org.totalsort.cluster.Cluster.Provider;
}
