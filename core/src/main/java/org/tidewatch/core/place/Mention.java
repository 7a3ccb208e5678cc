package org.tidewatch.core.place;

import java.util.List;

/**
 * A part of a folded text that is spelled like a place.
 *
 * @param meanings those that the text's language allows
 */
record Mention(int start, int end, List<Meaning> meanings) {}
