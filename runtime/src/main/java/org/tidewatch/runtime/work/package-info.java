/** The queue of work, the worker in the process that holds the state folder, and the client in any other. */
@NullMarked
package org.tidewatch.runtime.work;

import org.jspecify.annotations.NullMarked;
