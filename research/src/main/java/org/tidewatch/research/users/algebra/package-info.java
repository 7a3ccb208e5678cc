/** Vector arithmetic, matrix decompositions and k-means. Nothing here knows of users' posts. */
@NullMarked
package org.tidewatch.research.users.algebra;

import org.jspecify.annotations.NullMarked;
