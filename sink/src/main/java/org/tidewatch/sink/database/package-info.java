/** Connections, transactions and migrations, on which every part of the store rests. */
@NullMarked
package org.tidewatch.sink.database;

import org.jspecify.annotations.NullMarked;
