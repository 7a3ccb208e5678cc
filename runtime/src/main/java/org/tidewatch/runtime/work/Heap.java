package org.tidewatch.runtime.work;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;

/** The room in this process's heap. When the heap is full the process ends, and a live run with it. */
interface Heap {
    /** At least so many megabytes are free. Garbage may count as used. */
    long freeMegabytes();

    /** Makes {@link #freeMegabytes} exact. It pauses the process. */
    void collectGarbage();

    /** The part that holds long-lived objects. The rest of the heap is the reserve in which work can be stopped. */
    static Heap ofProcess() {
        MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
                .findFirst()
                .orElseThrow();
        return new Heap() {
            @Override
            public long freeMegabytes() {
                MemoryUsage usage = old.getUsage();
                return (usage.getMax() - usage.getUsed()) >> 20;
            }

            @Override
            public void collectGarbage() {
                ManagementFactory.getMemoryMXBean().gc();
            }
        };
    }
}
