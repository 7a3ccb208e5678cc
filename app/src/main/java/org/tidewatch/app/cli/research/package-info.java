/** Commands for offline analysis, each thin around the research module. */
@NullMarked
package org.tidewatch.app.cli.research;

import org.jspecify.annotations.NullMarked;
