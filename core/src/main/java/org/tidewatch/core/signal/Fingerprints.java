package org.tidewatch.core.signal;

import java.util.Collection;

/**
 * A scorer's fingerprint also says which signals its models have, so every stored series knows what it measures. A mask
 * at its end holds the differences from the signals of release 0.1.0: those that it lacks, and later ones that it has.
 */
public final class Fingerprints {
    private static final String BEFORE_MASK = "~";
    private static final long LATER_SIGNALS = Measures.mask(Measures.SIGNALS) & -1L << Measures.FIRST_COUNT;

    private Fingerprints() {}

    public static String of(String hash, Collection<String> absentSignals) {
        long differences = Measures.mask(absentSignals) ^ LATER_SIGNALS;
        return differences == 0 ? hash : hash + BEFORE_MASK + Long.toHexString(differences);
    }

    /** False for a built-in signal that is absent under this fingerprint, which is not the same as zero. */
    public static boolean measures(String fingerprint, String signal) {
        if (fingerprint.equals(Scorer.OFF.fingerprint())) {
            return signal.equals(Measures.POSTS);
        }
        String mask = fingerprint.substring(fingerprint.indexOf(BEFORE_MASK) + 1);
        boolean differs = mask.length() < fingerprint.length() && mask.matches("[0-9a-f]{1,15}");
        long absent = (differs ? Long.parseLong(mask, 16) : 0) ^ LATER_SIGNALS;
        return (absent >> Measures.indexOf(signal) & 1) == 0;
    }
}
