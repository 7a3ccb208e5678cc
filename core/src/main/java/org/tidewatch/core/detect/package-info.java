/** Spike detection on daily and hourly signals. */
@NullMarked
package org.tidewatch.core.detect;

import org.jspecify.annotations.NullMarked;
