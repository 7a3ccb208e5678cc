package org.tidewatch.runtime.replay;

import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.work.DeleteRequest;
import org.tidewatch.runtime.pipeline.DataSetCleanup;
import org.tidewatch.runtime.work.WorkContext;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.DataSetState;

/** Carries out a {@link DeleteRequest}. */
public final class DeleteWork {
    private DeleteWork() {}

    public static DataSet run(DeleteRequest request, WorkContext context) {
        if (!deleteIfFinished(context.services().store(), request.dataSet().id())) {
            DataSetCleanup.discard(context.services(), request.dataSet());
            context.endWorkOn(request.dataSet());
        }
        return request.dataSet();
    }

    /** False for an unfinished one, whose posts are still in Kafka, so that the store alone will not do. */
    public static boolean deleteIfFinished(Store store, String id) {
        if (id.equals(DataSet.LIVE.id())) {
            throw new TidewatchException("Live data cannot be deleted by itself.");
        }
        boolean finished = store.dataSets()
                .find(id)
                .filter(stored -> stored.state() == DataSetState.DONE)
                .isPresent();
        if (finished) {
            store.dataSets().delete(id);
        }
        return finished;
    }
}
