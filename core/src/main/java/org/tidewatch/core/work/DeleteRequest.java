package org.tidewatch.core.work;

import org.tidewatch.core.DataSet;

/** Deletes a replay or the demo, whether or not it has finished. The result is the data set that is gone. */
public record DeleteRequest(DataSet dataSet) implements WorkRequest<DataSet> {
    @Override
    public Class<DataSet> resultType() {
        return DataSet.class;
    }

    @Override
    public String title() {
        return "Delete " + dataSet.name();
    }
}
