package org.tidewatch.scorer.calibration;

import java.util.List;
import org.tidewatch.scorer.model.Head;

/**
 * How far int8 moves a model's outputs, as a share of how far they lie apart between texts. For evenly spread outputs,
 * a third of that share of decisions change. A few dozen texts measure it well, where they would show hardly any change
 * of decision; and a cosine would miss the damage to an encoder whose embeddings all point nearly the same way.
 *
 * @param parts of a row, of which the worst counts
 */
public record Int8Error(List<Part> parts, double limit) {
    public static final Int8Error OF_EMBEDDINGS = new Int8Error(List.of(new Part(0, Integer.MAX_VALUE)), 0.08);

    /** Lower, as all the error of a logit bears on a decision, and only some of an embedding's. */
    private static final double LIMIT_OF_LOGITS = 0.04;

    public static final Int8Error OF_ALL_LOGITS = new Int8Error(OF_EMBEDDINGS.parts(), LIMIT_OF_LOGITS);

    record Part(int from, int to) {}

    public static Int8Error of(List<Head> heads) {
        return new Int8Error(
                heads.stream()
                        .map(head -> new Part(head.first(), head.first() + head.outputs()))
                        .distinct()
                        .toList(),
                LIMIT_OF_LOGITS);
    }

    public double between(float[][] wanted, float[][] got) {
        return parts.stream()
                .mapToDouble(part -> within(part, wanted, got))
                .max()
                .orElseThrow();
    }

    private static double within(Part part, float[][] wanted, float[][] got) {
        double error = 0;
        double spread = Float.MIN_NORMAL;
        for (int column = part.from(); column < Math.min(part.to(), wanted[0].length); column++) {
            double mean = 0;
            for (float[] row : wanted) {
                mean += (double) row[column] / wanted.length;
            }
            for (int row = 0; row < wanted.length; row++) {
                error += Math.pow(got[row][column] - wanted[row][column], 2);
                spread += Math.pow(wanted[row][column] - mean, 2);
            }
        }
        return Math.sqrt(error / spread);
    }
}
