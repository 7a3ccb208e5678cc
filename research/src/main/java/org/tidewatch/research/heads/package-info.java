/** Trains a linear head on an encoder's embeddings, and measures it beside a bag of words. */
@NullMarked
package org.tidewatch.research.heads;

import org.jspecify.annotations.NullMarked;
