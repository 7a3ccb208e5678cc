package org.tidewatch.stream.job;

import java.util.List;
import java.util.Map;
import org.tidewatch.core.series.Outcome;

/** Encoded rows for the signals topic, and a change in the number of inputs with each outcome. */
public record RowsAndAccounts(List<byte[]> rows, Map<Outcome, Long> accounts) {}
