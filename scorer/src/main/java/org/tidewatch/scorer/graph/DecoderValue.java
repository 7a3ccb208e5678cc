package org.tidewatch.scorer.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;

/**
 * What a decoder's graphs take and give. The first axis is always the text. Values of rank 4 go on with the head,
 * and most values exist once for each layer.
 */
public enum DecoderValue {
    /** The newest token's embedding, with that of its position. */
    EMBEDDING(2),
    /** Its last hidden state. */
    HIDDEN(2),
    /** Of the next token, over the whole vocabulary. */
    LOG_PROBABILITIES(2),

    /** The cache: a row for each earlier token. */
    KEYS(4),
    VALUES(4),

    /** The shift of the cache, with a row for each step so far. See {@link ShiftedCache}. */
    KEY_PLACES(4),
    KEY_DIRECTIONS(4),
    VALUE_PLACES(4),
    VALUE_DIRECTIONS(4),

    /** What the forward pass leaves of the newest token, for the backward pass and the cache. */
    QUERY(4),
    KEY(4),
    VALUE(4),
    PAST_ATTENTION(4),
    OWN_ATTENTION(4),
    ATTENDED(4),
    AFTER_ATTENTION(2),
    BEFORE_ACTIVATION(2),
    AFTER_LAYER(2),

    /** Of the loss, with respect to the last hidden state. */
    HIDDEN_GRADIENT(2),
    /** The length of one step in each layer's cache: a single number. */
    STEP(1),
    /** The length of the gradient in a layer's cache. */
    GRADIENT_LENGTH(4),
    /** The texts to keep, by their index. */
    CHOSEN(1);

    /** A graph cannot have an output with the name of an input. */
    private static final String RENEWED = "new ";

    private final int rank;

    DecoderValue(int rank) {
        this.rank = rank;
    }

    public String of(int layer) {
        return name() + layer;
    }

    /** The name under which a graph reads what another has given. */
    public static String asInput(String output) {
        return output.startsWith(RENEWED) ? output.substring(RENEWED.length()) : output;
    }

    String read(Graph graph) {
        return graph.input(name(), this == CHOSEN ? DataType.INT32 : DataType.FLOAT, rank);
    }

    String read(Graph graph, int layer) {
        return graph.input(of(layer), DataType.FLOAT, rank);
    }

    void give(Graph graph, String value) {
        graph.output(RENEWED + name(), value);
    }

    /** Returns the value. */
    String give(Graph graph, int layer, String value) {
        return graph.output(RENEWED + of(layer), value);
    }
}
