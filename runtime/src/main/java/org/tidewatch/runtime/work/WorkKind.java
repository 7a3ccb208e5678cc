package org.tidewatch.runtime.work;

import java.util.List;
import java.util.Optional;
import org.tidewatch.core.work.DeleteRequest;
import org.tidewatch.core.work.ErasureRequest;
import org.tidewatch.core.work.InspectionRequest;
import org.tidewatch.core.work.LabelTableRequest;
import org.tidewatch.core.work.OutcomeRequest;
import org.tidewatch.core.work.PickRequest;
import org.tidewatch.core.work.ReplayRequest;
import org.tidewatch.core.work.SeedRequest;
import org.tidewatch.core.work.SignalRequest;
import org.tidewatch.core.work.TopicSheetRequest;
import org.tidewatch.core.work.VerifyRequest;
import org.tidewatch.core.work.WorkRequest;
import org.tidewatch.runtime.categories.CategoryWork;
import org.tidewatch.runtime.live.ErasureWork;
import org.tidewatch.runtime.replay.DeleteWork;
import org.tidewatch.runtime.replay.Inspection;
import org.tidewatch.runtime.replay.ReplayWork;
import org.tidewatch.runtime.replay.VerifyWork;
import org.tidewatch.runtime.seed.SeedWork;
import org.tidewatch.runtime.tables.LabelImport;
import org.tidewatch.runtime.tables.OutcomeImport;
import org.tidewatch.runtime.tables.TopicSheetImport;

/**
 * A kind of work. To add one, write its request and its result as records, and list it in {@link #ALL}.
 *
 * @param lane kinds with the same lane share its places
 */
record WorkKind<Q extends WorkRequest<R>, R>(Class<Q> type, Lane lane, Handler<Q, R> handler) {
    /** A replay runs a job, and the embedded Flink has slots for two of those. */
    enum Lane {
        LONG(2, 250),
        QUICK(2, 100),
        /** Each loads an encoder, and should not wait behind replays that take hours. */
        MODEL(1, 150),
        /** It is never refused or stopped for lack of memory. */
        ERASURE(1, 0);

        final int places;

        /** So much of the heap must be free for work to start. */
        final int megabytes;

        Lane(int places, int megabytes) {
            this.places = places;
            this.megabytes = megabytes;
        }
    }

    interface Handler<Q, R> {
        /**
         * An interrupt asks it to stop, by throwing. After a stop or a crash it is called again with the same request,
         * and must give the same result.
         */
        R run(Q request, WorkContext context);
    }

    static final List<WorkKind<?, ?>> ALL = List.of(
            new WorkKind<>(ReplayRequest.class, Lane.LONG, ReplayWork::run),
            new WorkKind<>(SeedRequest.class, Lane.LONG, SeedWork::run),
            new WorkKind<>(VerifyRequest.class, Lane.LONG, VerifyWork::run),
            new WorkKind<>(InspectionRequest.class, Lane.QUICK, Inspection::run),
            new WorkKind<>(OutcomeRequest.class, Lane.QUICK, OutcomeImport::run),
            new WorkKind<>(LabelTableRequest.class, Lane.QUICK, LabelImport::run),
            new WorkKind<>(TopicSheetRequest.class, Lane.QUICK, TopicSheetImport::run),
            new WorkKind<>(DeleteRequest.class, Lane.QUICK, DeleteWork::run),
            new WorkKind<>(SignalRequest.class, Lane.MODEL, CategoryWork::make),
            new WorkKind<>(PickRequest.class, Lane.MODEL, CategoryWork::pick),
            new WorkKind<>(ErasureRequest.class, Lane.ERASURE, ErasureWork::run));

    static String nameOf(WorkRequest<?> request) {
        return request.getClass().getSimpleName();
    }

    /** Empty for one that only another version of Tidewatch knows. */
    static Optional<WorkKind<?, ?>> named(String name) {
        return ALL.stream()
                .filter(kind -> kind.type.getSimpleName().equals(name))
                .findFirst();
    }

    Q read(String request) {
        return WorkJson.read(request, type);
    }

    /** Returns the result as JSON. */
    String run(String request, WorkContext context) {
        return WorkJson.write(handler.run(read(request), context));
    }
}
