/** Commands that count an archive, and check such a count. */
@NullMarked
package org.tidewatch.app.cli.replay;

import org.jspecify.annotations.NullMarked;
