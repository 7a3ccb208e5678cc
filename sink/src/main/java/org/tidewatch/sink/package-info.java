/** The time-series store: {@link org.tidewatch.sink.Store} opens its parts, which the packages below hold. */
@NullMarked
package org.tidewatch.sink;

import org.jspecify.annotations.NullMarked;
