/** Plots as one HTML file. The reader's browser draws them, so Java needs no display and no fonts. */
@NullMarked
package org.tidewatch.research.plot;

import org.jspecify.annotations.NullMarked;
