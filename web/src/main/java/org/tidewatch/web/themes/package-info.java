/** What people post about, whether or not a topic names it. */
@NullMarked
package org.tidewatch.web.themes;

import org.jspecify.annotations.NullMarked;
