/** Finds spikes in tables of counts. */
@NullMarked
package org.tidewatch.research.detection;

import org.jspecify.annotations.NullMarked;
