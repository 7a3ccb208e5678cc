/** Data sets, their topics and their series. */
@NullMarked
package org.tidewatch.sink.series;

import org.jspecify.annotations.NullMarked;
