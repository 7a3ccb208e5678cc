/**
 * User embeddings, as surveyed by Pan and Ding (2019). Nothing here sees a name or a score, and only the probe sees an
 * attribute. No result depends on the order of posts or on the threads.
 */
@NullMarked
package org.tidewatch.research.users;

import org.jspecify.annotations.NullMarked;
