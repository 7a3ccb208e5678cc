/** Series from outside that users set beside their signals. */
@NullMarked
package org.tidewatch.sink.outcomes;

import org.jspecify.annotations.NullMarked;
