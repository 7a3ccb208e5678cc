/** Reads tables of labelled texts. */
@NullMarked
package org.tidewatch.app.labelled;

import org.jspecify.annotations.NullMarked;
