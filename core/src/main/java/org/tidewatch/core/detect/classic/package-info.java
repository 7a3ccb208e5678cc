/** The published methods of outbreak detection: EARS and Farrington's. */
@NullMarked
package org.tidewatch.core.detect.classic;

import org.jspecify.annotations.NullMarked;
