package org.tidewatch.research.association;

import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** A regression's columns, with the outcome last. All but the first, the constant, are centred to keep their digits. */
final class Design {
    final List<String> terms;
    final DMatrixRMaj data;
    /** How many periods each row lies after the one before. */
    final int[] steps;

    Design(Map<String, double[]> columns, double[] outcome, int[] steps) {
        this(
                columns,
                outcome,
                steps,
                DoubleStream.generate(() -> 1).limit(outcome.length).toArray());
    }

    /** Each row is multiplied by its weight. */
    Design(Map<String, double[]> columns, double[] outcome, int[] steps, double[] weights) {
        this.terms =
                Stream.concat(Stream.of("constant"), columns.keySet().stream()).toList();
        this.steps = steps;
        data = new DMatrixRMaj(outcome.length, terms.size() + 1);
        CommonOps_DDRM.fill(data, 1);
        int at = 1;
        for (double[] column : columns.values()) {
            put(at++, column);
        }
        put(at, outcome);
        CommonOps_DDRM.multRows(weights, data);
    }

    int rows() {
        return data.numRows;
    }

    /** What these coefficients leave of the outcome, as a regression on a constant alone. */
    Design residuals(DMatrixRMaj coefficients) {
        return new Design(Map.of(), lastLessTheRest(data, coefficients), steps);
    }

    static double[] lastLessTheRest(DMatrixRMaj columns, DMatrixRMaj coefficients) {
        var weights = new DMatrixRMaj(columns.numCols, 1);
        CommonOps_DDRM.insert(coefficients, weights, 0, 0);
        CommonOps_DDRM.changeSign(weights);
        weights.set(columns.numCols - 1, 1);
        return CommonOps_DDRM.mult(columns, weights, null).data;
    }

    private void put(int at, double[] column) {
        double mean = StatUtils.mean(column);
        for (int row = 0; row < column.length; row++) {
            data.set(row, at, column[row] - mean);
        }
    }
}
