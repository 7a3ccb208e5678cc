/** One service for each analysis. Each takes a request record and its data, and gives a result. */
@NullMarked
package org.tidewatch.research;

import org.jspecify.annotations.NullMarked;
