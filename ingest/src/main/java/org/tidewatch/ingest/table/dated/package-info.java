/** Tables with a value for each date. {@link org.tidewatch.ingest.table.dated.DatedTable} reads them all. */
@NullMarked
package org.tidewatch.ingest.table.dated;

import org.jspecify.annotations.NullMarked;
