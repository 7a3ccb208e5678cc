/** The choices that decide a study of users. */
@NullMarked
package org.tidewatch.research.users.settings;

import org.jspecify.annotations.NullMarked;
