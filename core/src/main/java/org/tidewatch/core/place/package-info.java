/** Finds the countries and regions that a post names, or comes from. {@link PlaceFinder} is the way in. */
@NullMarked
package org.tidewatch.core.place;

import org.jspecify.annotations.NullMarked;
