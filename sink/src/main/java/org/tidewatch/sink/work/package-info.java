/** The stored queue of work. */
@NullMarked
package org.tidewatch.sink.work;

import org.jspecify.annotations.NullMarked;
