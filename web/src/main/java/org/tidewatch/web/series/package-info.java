/** Routes that read data sets, their series and what detection made of them. */
@NullMarked
package org.tidewatch.web.series;

import org.jspecify.annotations.NullMarked;
