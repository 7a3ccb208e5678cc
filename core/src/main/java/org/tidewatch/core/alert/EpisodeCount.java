package org.tidewatch.core.alert;

/** How many of a data set's episodes have one kind and severity. */
public record EpisodeCount(EpisodeKind kind, Severity severity, long episodes) {}
