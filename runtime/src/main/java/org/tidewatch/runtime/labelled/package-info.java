/** Reads tables of labelled texts. */
@NullMarked
package org.tidewatch.runtime.labelled;

import org.jspecify.annotations.NullMarked;
