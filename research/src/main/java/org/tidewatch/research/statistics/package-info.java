/** Statistics that several analyses share. */
@NullMarked
package org.tidewatch.research.statistics;

import org.jspecify.annotations.NullMarked;
