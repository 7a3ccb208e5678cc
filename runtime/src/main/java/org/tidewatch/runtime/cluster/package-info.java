/** Services that run outside Tidewatch. */
@NullMarked
package org.tidewatch.runtime.cluster;

import org.jspecify.annotations.NullMarked;
