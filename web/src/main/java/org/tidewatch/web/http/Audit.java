package org.tidewatch.web.http;

import io.javalin.http.Context;
import org.tidewatch.sink.access.AuditLog;

/** Puts what a request did in the audit log, under its caller's name. */
public record Audit(AuditLog log) {
    /**
     * Throws if the entry cannot be stored, so log a viewing before showing anything.
     *
     * @param action a noun and a verb, such as {@code alert.close} or {@code examples.view}
     * @param subject what it was done to, in words. Never a post's text or a search, for entries do not expire
     */
    public void record(Context context, String action, String subject) {
        Caller caller = Caller.of(context);
        log.add(caller.name(), caller.role(), action, subject);
    }
}
