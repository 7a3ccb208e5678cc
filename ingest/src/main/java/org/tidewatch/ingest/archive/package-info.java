/** Readers of post files: tables, workbooks, Parquet and JSON, plain or packed. */
@NullMarked
package org.tidewatch.ingest.archive;

import org.jspecify.annotations.NullMarked;
