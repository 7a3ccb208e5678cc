/** Spike detection by the hour and the day, the false-alarm budget, and episodes. */
@NullMarked
package org.tidewatch.core.alert;

import org.jspecify.annotations.NullMarked;
