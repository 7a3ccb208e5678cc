/** Turns profiles into vectors: by their words, network, likes, fields or images. */
@NullMarked
package org.tidewatch.research.users.views;

import org.jspecify.annotations.NullMarked;
