/** How suicide is reported: over time, with the headlines of links, and by news domain. */
@NullMarked
package org.tidewatch.web.reporting;

import org.jspecify.annotations.NullMarked;
