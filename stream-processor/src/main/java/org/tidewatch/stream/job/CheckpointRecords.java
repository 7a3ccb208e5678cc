package org.tidewatch.stream.job;

import java.util.List;

/**
 * One checkpoint's encoded output.
 *
 * @param signals ends with the marker that says that the rows before it are complete
 * @param evidence empty, except in a checkpoint that release 0.1.0 saved
 */
public record CheckpointRecords(List<byte[]> signals, List<byte[]> evidence) {}
