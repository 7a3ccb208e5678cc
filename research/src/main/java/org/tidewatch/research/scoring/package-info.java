/** Scores files or lists of posts, in their order. */
@NullMarked
package org.tidewatch.research.scoring;

import org.jspecify.annotations.NullMarked;
