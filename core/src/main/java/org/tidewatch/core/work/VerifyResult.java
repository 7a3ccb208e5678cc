package org.tidewatch.core.work;

import java.util.List;

/**
 * How a second run compares with a manifest.
 *
 * @param recordedBy the version of Tidewatch that wrote the manifest
 * @param differences empty if it is verified
 * @param causes known faults of the recording version that explain the differences
 * @param sameResults whether the counts and alerts are the same, whatever else differs
 */
public record VerifyResult(
        String recordedBy, String runBy, List<String> differences, List<String> causes, boolean sameResults) {}
