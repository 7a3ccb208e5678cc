/** Copies of the whole store, for backups. */
@NullMarked
package org.tidewatch.sink.dump;

import org.jspecify.annotations.NullMarked;
