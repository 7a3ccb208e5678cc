/** The stream that tells open pages when a data set has changed. */
@NullMarked
package org.tidewatch.web.events;

import org.jspecify.annotations.NullMarked;
