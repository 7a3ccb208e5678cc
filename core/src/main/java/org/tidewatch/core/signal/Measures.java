package org.tidewatch.core.signal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What every bucket tallies: each signal, and for each task the posts that it scored, which are its
 * signals' denominator. A set of measures is a bit mask over {@link #NAMES}.
 */
public final class Measures {
    public static final String POSTS = "posts";
    public static final String SUICIDE_RELATED = "suicide.related";
    /** The posts whose scores a series lacks because of a {@code ScoringSample}. No task's name can have a hyphen. */
    public static final String LEFT_OUT = "left-out";

    /** Every signal, in the order of exports. */
    public static final List<String> SIGNALS = signals();

    /** The signals, the tasks' ids and {@link #LEFT_OUT}. Stored state is indexed by this order: only ever append to it. */
    public static final List<String> NAMES = List.of("""
            posts
            toxicity.toxic toxicity.insult toxicity.obscene toxicity.threat toxicity.identity_attack
            emotion.sadness emotion.anger emotion.fear emotion.affection emotion.happiness
            sentiment.negative sentiment.neutral sentiment.positive
            suicide.ideation suicide.coping suicide.awareness suicide.prevention suicide.case suicide.other
            suicide.off_topic suicide.related
            toxicity emotion sentiment suicide
            reporting.method reporting.sensational reporting.help reporting
            left-out
            """.split("\\s+"));

    public static final List<String> SIGNALS_AND_TASKS =
            NAMES.stream().filter(name -> !name.equals(LEFT_OUT)).toList();

    public static final int COUNT = NAMES.size();

    /** How many of them release 0.1.0 had. What it stored has no place for the others. */
    public static final int FIRST_COUNT = 26;

    private static final Map<String, Integer> INDEX = index();

    /** The built-in signals as in exports, and then custom ones by name. */
    public static final Comparator<String> ORDER = Comparator.<String>comparingInt(
                    signal -> INDEX.getOrDefault(signal, COUNT))
            .thenComparing(Comparator.naturalOrder());

    private Measures() {}

    public static int indexOf(String measure) {
        Integer index = INDEX.get(measure);
        if (index == null) {
            throw new IllegalArgumentException("Unknown signal '" + measure + "'");
        }
        return index;
    }

    public static boolean isBuiltIn(String measure) {
        return INDEX.containsKey(measure);
    }

    /** The measure that a signal is a share of: its task's scored posts, or {@code posts} itself. */
    public static String denominatorOf(String signal) {
        return signal.equals(POSTS) ? POSTS : signal.substring(0, signal.indexOf('.'));
    }

    /** Leaves out custom signals, which have no fixed place. */
    public static long mask(Collection<String> measures) {
        long mask = 0;
        for (String measure : measures) {
            mask |= bitOf(measure);
        }
        return mask;
    }

    static long bitOf(String measure) {
        Integer index = INDEX.get(measure);
        return index == null ? 0 : 1L << index;
    }

    private static List<String> signals() {
        var signals = new ArrayList<>(List.of(POSTS));
        for (Task task : Task.values()) {
            task.labels().forEach(label -> signals.add(task.signal(label)));
            if (task == Task.SUICIDE) {
                signals.add(SUICIDE_RELATED);
            }
        }
        return List.copyOf(signals);
    }

    private static Map<String, Integer> index() {
        var index = new HashMap<String, Integer>();
        NAMES.forEach(name -> index.put(name, index.size()));
        return index;
    }
}
