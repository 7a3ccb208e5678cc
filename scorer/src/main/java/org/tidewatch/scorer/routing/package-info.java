/** Decides, before any model is loaded, which model and output gives each signal. */
@NullMarked
package org.tidewatch.scorer.routing;

import org.jspecify.annotations.NullMarked;
