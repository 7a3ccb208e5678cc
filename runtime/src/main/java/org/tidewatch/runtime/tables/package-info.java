/** Work that reads a user's table into the store: labels that correct a series, and outcomes. */
@NullMarked
package org.tidewatch.runtime.tables;

import org.jspecify.annotations.NullMarked;
