/** Finds the labels that correct a series, for charts, reports and exports alike. */
@NullMarked
package org.tidewatch.sink.correction;

import org.jspecify.annotations.NullMarked;
