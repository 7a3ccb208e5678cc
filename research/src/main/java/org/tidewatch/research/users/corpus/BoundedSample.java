package org.tidewatch.research.users.corpus;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** A sample of bounded size that does not depend on the order of offers: the things with the lowest lots. */
final class BoundedSample<T> {
    private record Drawn<T>(long lot, T thing) {}

    private final int size;
    private final PriorityQueue<Drawn<T>> highestFirst =
            new PriorityQueue<>(1, (one, other) -> Long.compare(other.lot(), one.lot()));

    BoundedSample(int size) {
        this.size = size;
    }

    void offer(long lot, T thing) {
        if (highestFirst.size() < size) {
            highestFirst.add(new Drawn<>(lot, thing));
        } else if (size > 0 && lot < highestFirst.element().lot()) {
            highestFirst.remove();
            highestFirst.add(new Drawn<>(lot, thing));
        }
    }

    /** In the order of their lots, so that any start of the list is a sample too. */
    List<T> list() {
        return highestFirst.stream()
                .sorted(Comparator.comparingLong(Drawn::lot))
                .map(Drawn::thing)
                .toList();
    }
}
