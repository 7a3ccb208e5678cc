/** From a team's category to a signal: making it, measuring it, and picking the posts to label next. */
@NullMarked
package org.tidewatch.research.categories;

import org.jspecify.annotations.NullMarked;
