package org.tidewatch.sink;

import org.tidewatch.sink.access.ApiTokens;
import org.tidewatch.sink.access.AuditLog;
import org.tidewatch.sink.access.Sessions;

/** Who may come in, and the log of what they did. */
public interface AccessStore {
    ApiTokens apiTokens();

    Sessions sessions();

    AuditLog audit();
}
