/** Regression of a dated outcome on a signal's lags or on an event, with autocorrelated errors. */
@NullMarked
package org.tidewatch.research.association;

import org.jspecify.annotations.NullMarked;
