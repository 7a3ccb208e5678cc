/** Checks of an installation, none of which changes it. */
@NullMarked
package org.tidewatch.runtime.doctor;

import org.jspecify.annotations.NullMarked;
