package org.tidewatch.sink.series;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;

/** The measures that some signals need: their own, their denominators, and what tells how many posts went unscored. */
final class ChosenMeasures {
    static final ChosenMeasures BUILT_IN = new ChosenMeasures(Measures.SIGNALS);
    static final ChosenMeasures POSTS = new ChosenMeasures(List.of(Measures.POSTS));
    static final ChosenMeasures ALL = new ChosenMeasures(Measures.SIGNALS, true);

    /** Not zero, which would pass for a count. */
    private static final long UNREAD = -1;

    private final int[] places;
    private final boolean custom;
    private final long[] blank = new long[Measures.COUNT];

    ChosenMeasures(List<String> signals) {
        this(signals, !signals.stream().allMatch(Measures::isBuiltIn));
    }

    private ChosenMeasures(List<String> signals, boolean custom) {
        this.custom = custom;
        places = Stream.concat(
                        Stream.of(Measures.POSTS, Measures.LEFT_OUT),
                        signals.stream()
                                .filter(signal -> Measures.isBuiltIn(signal) && !signal.equals(Measures.POSTS))
                                .flatMap(ChosenMeasures::measuresFor))
                .mapToInt(Measures::indexOf)
                .distinct()
                .toArray();
        Arrays.fill(blank, UNREAD);
        for (int place : places) {
            blank[place] = 0;
        }
    }

    private static Stream<String> measuresFor(String signal) {
        return Stream.concat(Stream.of(signal, Measures.denominatorOf(signal)), Base.tasksThatRead(signal).stream());
    }

    /** Custom tasks are read all together, or not at all. */
    boolean custom() {
        return custom;
    }

    int[] places() {
        return places;
    }

    Tally blank() {
        return new Tally(blank.clone(), blank.clone(), blank.clone(), blank.clone());
    }
}
