/** Options that several commands share. */
@NullMarked
package org.tidewatch.app.cli.options;

import org.jspecify.annotations.NullMarked;
