/** The command {@code associate}. */
@NullMarked
package org.tidewatch.app.cli.research.association;

import org.jspecify.annotations.NullMarked;
