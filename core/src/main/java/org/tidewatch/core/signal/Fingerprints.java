package org.tidewatch.core.signal;

import java.util.Collection;

/** A scorer's fingerprint also says which signals its models lack, so every stored series knows what it measures. */
public final class Fingerprints {
    private static final String WITHOUT = "~";

    private Fingerprints() {}

    public static String of(String hash, Collection<String> absentSignals) {
        return absentSignals.isEmpty() ? hash : hash + WITHOUT + Long.toHexString(Measures.mask(absentSignals));
    }

    /** False for a built-in signal that is absent under this fingerprint, which is not the same as zero. */
    public static boolean measures(String fingerprint, String signal) {
        if (fingerprint.equals(Scorer.OFF.fingerprint())) {
            return signal.equals(Measures.POSTS);
        }
        String mask = fingerprint.substring(fingerprint.indexOf(WITHOUT) + 1);
        boolean lacksSome = mask.length() < fingerprint.length() && mask.matches("[0-9a-f]{1,15}");
        return !lacksSome || (Long.parseLong(mask, 16) >> Measures.indexOf(signal) & 1) == 0;
    }
}
