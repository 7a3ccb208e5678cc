/** Uploads, requests for work and their progress, and the making and keeping of data sets. */
@NullMarked
package org.tidewatch.web.data;

import org.jspecify.annotations.NullMarked;
