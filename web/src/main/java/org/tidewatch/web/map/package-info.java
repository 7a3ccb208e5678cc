/** One signal across the countries of the world or the regions of a country, and their outlines. */
@NullMarked
package org.tidewatch.web.map;

import org.jspecify.annotations.NullMarked;
