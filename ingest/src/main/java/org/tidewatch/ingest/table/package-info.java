/** Readers of the tables and word lists that research analyses. */
@NullMarked
package org.tidewatch.ingest.table;

import org.jspecify.annotations.NullMarked;
