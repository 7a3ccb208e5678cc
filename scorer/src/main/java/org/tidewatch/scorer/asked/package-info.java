/** Scores zero-shot labels by asking an entailment model or a chat model about each post. */
@NullMarked
package org.tidewatch.scorer.asked;

import org.jspecify.annotations.NullMarked;
