/** Loads one model and its tokenizer into native memory, and runs it. */
@NullMarked
package org.tidewatch.scorer.engine;

import org.jspecify.annotations.NullMarked;
