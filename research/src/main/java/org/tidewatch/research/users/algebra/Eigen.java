package org.tidewatch.research.users.algebra;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The leading eigenvectors of a symmetric matrix, as columns, with their values. Those of no weight are left out. */
record Eigen(List<Double> values, DMatrixRMaj vectors) {
    /** As a share of the largest value: what rounding leaves of a zero. */
    private static final double NEGLIGIBLE = 1e-6;

    static Eigen of(DMatrixRMaj symmetric, int wanted) {
        int size = symmetric.numRows;
        var eigen = DecompositionFactory_DDRM.eig(size, true, true);
        if (!eigen.decompose(symmetric)) {
            throw new IllegalStateException("The eigenvalues of a symmetric matrix did not converge");
        }
        List<Integer> order = IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real))
                .toList();
        double least = NEGLIGIBLE * eigen.getEigenvalue(order.get(0)).real;
        List<Double> values = order.stream()
                .map(i -> eigen.getEigenvalue(i).real)
                .filter(value -> value > least)
                .limit(wanted)
                .toList();
        var vectors = new DMatrixRMaj(size, values.size());
        for (int column = 0; column < values.size(); column++) {
            CommonOps_DDRM.insert(requireNonNull(eigen.getEigenVector(order.get(column))), vectors, 0, column);
        }
        return new Eigen(values, vectors);
    }
}
