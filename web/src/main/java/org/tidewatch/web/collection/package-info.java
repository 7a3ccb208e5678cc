/** The route that says how live collection is doing. */
@NullMarked
package org.tidewatch.web.collection;

import org.jspecify.annotations.NullMarked;
