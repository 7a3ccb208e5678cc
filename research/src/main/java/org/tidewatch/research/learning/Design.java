package org.tidewatch.research.learning;

/** The features with a constant beside them, as a map between one flat vector of parameters and the scores. */
final class Design {
    /** Biases are all but free. This much keeps them finite when a class has no example. */
    private static final double SHARE_OF_PENALTY_ON_BIASES = 1e-6;

    private final Features features;
    private final int outputs;
    private final int dimensions;
    private final double constant;

    Design(Features features, int outputs) {
        this.features = features;
        this.outputs = outputs;
        dimensions = features.dimensions();
        // Of the size of a strong feature, so that the solver neither dwells on the biases nor neglects them.
        double spread = features.spread();
        constant = spread > 0 ? Math.sqrt(spread) / 4 : 1;
    }

    /** All the weights, output by output, and then the biases. */
    int parameters() {
        return outputs * (dimensions + 1);
    }

    float[][] scores(double[] parameters) {
        float[][] scores = features.project(weightsIn(parameters));
        for (int output = 0; output < outputs; output++) {
            float bias = (float) biasIn(parameters, output);
            for (int example = 0; example < scores[output].length; example++) {
                scores[output][example] += bias;
            }
        }
        return scores;
    }

    /** Carries a gradient by the scores back to the parameters, and adds the penalty's. */
    double[] gradient(float[][] byScores, double[] parameters, double penalty) {
        float[][] sums = features.combine(byScores);
        var gradient = new double[parameters.length];
        for (int output = 0; output < outputs; output++) {
            for (int dimension = 0, at = output * dimensions; dimension < dimensions; dimension++, at++) {
                gradient[at] = sums[output][dimension] + penalty * parameters[at];
            }
            double total = 0;
            for (float value : byScores[output]) {
                total += value;
            }
            int at = outputs * dimensions + output;
            gradient[at] = constant * total + SHARE_OF_PENALTY_ON_BIASES * penalty * parameters[at];
        }
        return gradient;
    }

    /** What a penalty of 1 costs. */
    double size(double[] parameters) {
        double squares = 0;
        for (int at = 0; at < parameters.length; at++) {
            squares += (at < outputs * dimensions ? 1 : SHARE_OF_PENALTY_ON_BIASES) * parameters[at] * parameters[at];
        }
        return squares / 2;
    }

    LinearModel model(double[] parameters) {
        float[][] weights = weightsIn(parameters);
        var biases = new float[outputs];
        for (int output = 0; output < outputs; output++) {
            biases[output] = (float) (biasIn(parameters, output) - LinearModel.dot(weights[output], features.centre()));
        }
        return new LinearModel(weights, biases);
    }

    private double biasIn(double[] parameters, int output) {
        return constant * parameters[outputs * dimensions + output];
    }

    private float[][] weightsIn(double[] parameters) {
        var weights = new float[outputs][dimensions];
        for (int output = 0; output < outputs; output++) {
            for (int dimension = 0; dimension < dimensions; dimension++) {
                weights[output][dimension] = (float) parameters[output * dimensions + dimension];
            }
        }
        return weights;
    }
}
