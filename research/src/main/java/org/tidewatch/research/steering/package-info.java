/** Steered text: what to steer toward, what is refused, and which of the language model's samples are kept. */
@NullMarked
package org.tidewatch.research.steering;

import org.jspecify.annotations.NullMarked;
