package org.tidewatch.web.data;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.work.Work;
import org.tidewatch.core.work.WorkFailure;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.FieldNames;

/**
 * Work as one caller may see it. Notices and errors may quote a file, so only those in charge of the work get them.
 *
 * @param inCharge whether the caller may read its result and cancel it
 * @param setting the one to change, if the error names one
 */
record WorkView(
        long id,
        String kind,
        String title,
        String requestedBy,
        Instant submitted,
        Work.State state,
        boolean inCharge,
        @Nullable String dataset,
        long done,
        @Nullable Long total,
        List<String> notices,
        @Nullable String error,
        @Nullable String setting) {

    static WorkView of(Work work, Caller caller) {
        boolean inCharge = isInCharge(work, caller);
        WorkFailure failure = inCharge ? work.failure() : null;
        return new WorkView(
                work.id(),
                work.kind(),
                work.title(),
                work.requestedBy(),
                work.submitted(),
                work.state(),
                inCharge,
                work.progress().dataSetId(),
                work.progress().done(),
                work.progress().total(),
                inCharge
                        ? work.progress().notices().stream().map(FieldNames::in).toList()
                        : List.of(),
                failure == null ? null : FieldNames.in(failure.message()),
                failure == null ? null : failure.setting());
    }

    static boolean isInCharge(Work work, Caller caller) {
        return caller.role().includes(Role.ADMIN) || caller.name().equals(work.requestedBy());
    }
}
