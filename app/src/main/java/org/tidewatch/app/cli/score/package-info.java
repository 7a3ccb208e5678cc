/** Commands that score texts and manage the models. */
@NullMarked
package org.tidewatch.app.cli.score;

import org.jspecify.annotations.NullMarked;
