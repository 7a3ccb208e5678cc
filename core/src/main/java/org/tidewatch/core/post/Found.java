package org.tidewatch.core.post;

/** Where a link or a handle stands in a word or text: from {@code start} up to {@code end}. */
public record Found(int start, int end) {}
