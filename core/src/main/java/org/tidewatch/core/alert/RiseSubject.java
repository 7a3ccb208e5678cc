package org.tidewatch.core.alert;

import static java.util.Comparator.comparingDouble;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tidewatch.core.signal.Measures;

/** What a rise is mostly of, going by its signals. It helps to tell whether topics with no post in common have one event. */
enum RiseSubject {
    DEATH("suicide.case"),
    OWN_THOUGHTS("suicide.ideation"),
    PREVENTION("suicide.prevention", "suicide.awareness", "suicide.coping"),
    SADNESS("emotion.sadness"),
    FEAR("emotion.fear"),
    ANGER("emotion.anger"),
    JOY("emotion.happiness", "emotion.affection");

    private static final double LEAST_OF_RISE = 0.25;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> signals;

    RiseSubject(String... signals) {
        this.signals = List.of(signals);
    }

    static Optional<RiseSubject> ofSignal(String signal) {
        return Stream.of(values())
                .filter(subject -> subject.signals.contains(signal))
                .findFirst();
    }

    /** Posts on suicide have emotions too, so these count only where no such subject does. */
    static Optional<RiseSubject> of(Rise rise, double excess) {
        double least = LEAST_OF_RISE * Math.max(excess, rise.of(Measures.POSTS).clearExtra());
        List<RiseSubject> large = Stream.of(values())
                .filter(subject -> subject.extraIn(rise) >= Math.max(1, least))
                .sorted(comparingDouble(subject -> -subject.extraIn(rise)))
                .toList();
        return large.stream().filter(RiseSubject::isSuicide).findFirst().or(large.stream()::findFirst);
    }

    private boolean isSuicide() {
        return this == DEATH || this == OWN_THOUGHTS || this == PREVENTION;
    }

    /**
     * Whether two rises on one day are one event, though they have no post in common. People in distress seldom name
     * its cause in the same post. Otherwise an emotion is too common a subject to go by.
     */
    boolean joins(RiseSubject other) {
        return (this == other && isSuicide()) || EnumSet.of(this, other).equals(EnumSet.of(OWN_THOUGHTS, SADNESS));
    }

    /** One death brings reports, sadness, helplines and people's own thoughts. */
    boolean goesWith(RiseSubject other) {
        return this == other || ((isSuicide() || this == SADNESS) && (other.isSuicide() || other == SADNESS));
    }

    private double extraIn(Rise rise) {
        return signals.stream()
                .mapToDouble(signal -> rise.of(signal).clearExtra())
                .sum();
    }
}
