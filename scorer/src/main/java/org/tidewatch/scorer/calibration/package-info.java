/** Chooses a model's arithmetic, and measures what int8 does to its outputs. */
@NullMarked
package org.tidewatch.scorer.calibration;

import org.jspecify.annotations.NullMarked;
