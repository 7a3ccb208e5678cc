/** LIME (Ribeiro et al. 2016): which words of a text raise or lower its scores. */
@NullMarked
package org.tidewatch.research.lime;

import org.jspecify.annotations.NullMarked;
