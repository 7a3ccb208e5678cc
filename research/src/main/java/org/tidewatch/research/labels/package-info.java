/** Labelled texts, as evaluation and training both take them. */
@NullMarked
package org.tidewatch.research.labels;

import org.jspecify.annotations.NullMarked;
