package org.tidewatch.sink.series;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;

/** The measures that some signals need: their own and their denominators. */
final class ChosenMeasures {
    static final ChosenMeasures ALL = new ChosenMeasures(Measures.SIGNALS);

    /** Not zero, which would pass for a count. */
    private static final long UNREAD = -1;

    private final int[] places;
    private final long[] blank = new long[Measures.COUNT];

    ChosenMeasures(List<String> signals) {
        places = signals.stream()
                .flatMap(signal -> Stream.of(signal, Measures.denominatorOf(signal)))
                .mapToInt(Measures::indexOf)
                .distinct()
                .toArray();
        Arrays.fill(blank, UNREAD);
        for (int place : places) {
            blank[place] = 0;
        }
    }

    int[] places() {
        return places;
    }

    Tally blank() {
        return new Tally(blank.clone(), blank.clone(), blank.clone(), blank.clone());
    }
}
