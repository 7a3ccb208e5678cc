/** Labels from their descriptions, with no labelled texts. */
@NullMarked
package org.tidewatch.research.zeroshot;

import org.jspecify.annotations.NullMarked;
