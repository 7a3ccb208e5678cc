package org.tidewatch.runtime.doctor;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.sink.embedded.Binaries;

/** What Java and the computer offer. */
record Computer(Runtime.Version java, long heapBytes, long memoryBytes, String os, String architecture) {
    static final long GB = 1L << 30;

    private static final int NEWEST_JAVA = 21;
    private static final long LEAST_HEAP = 3 * GB / 4;
    private static final long LEAST_MEMORY = 2 * GB;

    static Computer current() {
        return new Computer(
                Runtime.version(),
                Runtime.getRuntime().maxMemory(),
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"));
    }

    static String gigabytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f GB", (double) bytes / (double) GB);
    }

    /** An older Java could not have loaded this class. */
    Finding checkJava() {
        return java.feature() <= NEWEST_JAVA
                ? Finding.ok(java.toString())
                : Finding.warning(java + " is untested with the embedded Flink; on trouble, set JAVA_HOME to 17 or 21");
    }

    Finding checkMemory() {
        String sizes = "a heap of " + gigabytes(heapBytes) + ", " + gigabytes(memoryBytes) + " in all";
        if (memoryBytes < LEAST_MEMORY) {
            return Finding.warning(sizes + "; give this computer or container at least " + gigabytes(LEAST_MEMORY));
        }
        return heapBytes < LEAST_HEAP
                ? Finding.warning(sizes + "; set TIDEWATCH_JAVA_OPTS=-Xmx1g or more")
                : Finding.ok(sizes);
    }

    /** The scorer's native libraries are tried with the model. */
    Finding checkPlatform() {
        try {
            Binaries.archiveFor(os, architecture);
            return Finding.ok(os + " on " + architecture + ", for which this build has PostgreSQL");
        } catch (TidewatchException e) {
            return Finding.failed(String.valueOf(e.getMessage()));
        }
    }
}
