/** A team's own signals: defining a category, making its signal, and having it counted. */
@NullMarked
package org.tidewatch.web.signals;

import org.jspecify.annotations.NullMarked;
