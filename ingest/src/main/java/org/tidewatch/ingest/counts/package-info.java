/** Reads a table of daily counts, and the dates and whole numbers in its cells. */
@NullMarked
package org.tidewatch.ingest.counts;

import org.jspecify.annotations.NullMarked;
