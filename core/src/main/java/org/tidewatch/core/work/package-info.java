/** Work that the holder of a state folder does on request: the queue, and the requests and results of each kind. */
@NullMarked
package org.tidewatch.core.work;

import org.jspecify.annotations.NullMarked;
