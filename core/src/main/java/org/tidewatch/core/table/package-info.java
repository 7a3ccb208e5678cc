/** What users' tables hold, in plain types that pass from the readers in ingest to the analyses in research. */
@NullMarked
package org.tidewatch.core.table;

import org.jspecify.annotations.NullMarked;
