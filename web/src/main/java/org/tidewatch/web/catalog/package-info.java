/** Which series a data set has, and which of them a request names. */
@NullMarked
package org.tidewatch.web.catalog;

import org.jspecify.annotations.NullMarked;
