package org.tidewatch.core.post;

/** Where a link or a handle stands in a word: from {@code start} up to {@code end}. */
record Found(int start, int end) {}
