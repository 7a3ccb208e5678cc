/** Turns profiles into vectors: by their embeddings, their topics or their network. */
@NullMarked
package org.tidewatch.research.users.views;

import org.jspecify.annotations.NullMarked;
