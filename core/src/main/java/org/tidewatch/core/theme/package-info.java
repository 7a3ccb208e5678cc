/**
 * Finds what a period's posts are about, and which of it is new. {@link org.tidewatch.core.theme.Themes} is the way in.
 *
 * <p>A <i>feature</i> is a word, a hashtag, or a group of posts with like meaning. Each has an int key, and is counted in
 * <i>voices</i>: distinct authors or, where a post has no author, distinct texts. Features that rise above their own past
 * and share their posts or their meaning make one <i>story</i>.
 */
@NullMarked
package org.tidewatch.core.theme;

import org.jspecify.annotations.NullMarked;
