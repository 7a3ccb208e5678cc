package org.tidewatch.scorer.graph;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.ArrayList;
import java.util.List;
import org.tidewatch.scorer.model.Encoder;
import org.tidewatch.scorer.model.Encoder.Layer;
import org.tidewatch.scorer.model.Encoder.Linear;
import org.tidewatch.scorer.model.Tensor;

/** Builds the graphs of an encoder. Each reads some of the {@link Input}s, and has one output. */
public final class EncoderGraph {
    /** Part of every fingerprint. Raise it with any change here, or to ONNX Runtime, that moves a score. */
    public static final int VERSION = 3;

    private final Encoder encoder;
    private final Graph graph;
    private final Kernels kernels;
    private final Mixing mixing;

    private EncoderGraph(Encoder encoder, Graph graph, Kernels kernels, Layout layout) {
        this.encoder = encoder;
        this.graph = graph;
        this.kernels = kernels;
        this.mixing = switch (layout) {
            case EQUAL_LENGTHS -> new EqualLengthMixing(graph, kernels, encoder.attentionHeads(), encoder.width());
            case PACKED -> new PackedMixing(graph, kernels, encoder.attentionHeads());
        };
    }

    /**
     * The output has a row for each post: its state, after pooling and any pooler.
     *
     * @param readouts such as a projection to an embedding; if there are any, the row holds their outputs for that
     *     state instead, one after another
     */
    public static GraphFiles build(Encoder encoder, Arithmetic arithmetic, Layout layout, List<Linear> readouts) {
        return Graph.write(arithmetic == Arithmetic.FP16 ? DataType.FLOAT16 : DataType.FLOAT, layout, graph -> {
            var builder =
                    switch (arithmetic) {
                        case INT8, INT8_AND_FP32 ->
                            new EncoderGraph(
                                    BiasFolding.outOfNorms(encoder),
                                    graph,
                                    new Int8Kernels(graph, arithmetic == Arithmetic.INT8_AND_FP32),
                                    layout);
                        case FP32, FP16 ->
                            new EncoderGraph(
                                    BiasFolding.outOfAttention(encoder), graph, new FloatKernels(graph), layout);
                    };
            String state = builder.applyPooler(graph.cast(builder.pooledStates(), DataType.FLOAT));
            return readouts.isEmpty()
                    ? state
                    : graph.concat(
                            1,
                            readouts.stream()
                                    .map(readout -> graph.inFp32(state, readout))
                                    .toList());
        });
    }

    /**
     * An fp32 graph for posts of equal lengths. Its output is the greatest magnitude in the batch of each channel of
     * the four inputs of {@link Layer#withRanges}, layer after layer.
     */
    public static GraphFiles ranges(Encoder encoder) {
        return Graph.write(DataType.FLOAT, Layout.EQUAL_LENGTHS, graph -> {
            var peaks = new ArrayList<String>();
            var kernels = new FloatKernels(
                    graph, input -> peaks.add(graph.op("ReduceMax", graph.op("Abs", input), graph.constants.longs(0))));
            new EncoderGraph(encoder, graph, kernels, Layout.EQUAL_LENGTHS).statesAfter(encoder.layers());
            return graph.concat(1, peaks);
        });
    }

    /** A graph with no model in it, to find out whether a device works. */
    public static GraphFiles trivial() {
        return Graph.write(DataType.FLOAT, Layout.PACKED, graph -> graph.toReal(graph.input(Input.IDS)));
    }

    private String pooledStates() {
        List<Layer> layers = encoder.layers();
        if (encoder.pooling() == Encoder.Pooling.MEAN) {
            return mixing.mean(statesAfter(layers));
        }
        String states = statesAfter(layers.subList(0, layers.size() - 1));
        Layer last = layers.get(layers.size() - 1);
        String first = graph.op("Gather", states, graph.input(Input.STARTS));
        return finishLayer(last, first, mixing.attendFromFirst(last, first, states));
    }

    private String statesAfter(List<Layer> layers) {
        String states = kernels.addAndNormalize(
                lookUp(encoder.words(), Input.IDS),
                lookUp(encoder.positions(), Input.POSITIONS),
                encoder.embeddingNorm());
        for (Layer layer : layers) {
            states = finishLayer(layer, states, mixing.attend(layer, states));
        }
        return states;
    }

    private String finishLayer(Layer layer, String states, String attended) {
        return kernels.feedForward(layer, encoder.activation(), kernels.finishAttention(layer, attended, states));
    }

    /** An int8 table stays int8: it is half of a small model. */
    private String lookUp(Tensor table, Input index) {
        String rows = graph.input(index);
        float[] scales = table.rowScales();
        if (scales == null) {
            return graph.op("Gather", graph.matrix(table), rows);
        }
        var bytes = new byte[table.rows() * table.columns()];
        table.stored().get(0, bytes);
        String stored = graph.constants.of(DataType.INT8, bytes, table.rows(), table.columns());
        return graph.op(
                "Mul",
                graph.toReal(graph.op("Gather", stored, rows)),
                graph.op("Gather", graph.reals(scales, scales.length, 1), rows));
    }

    private String applyPooler(String state) {
        Encoder.Pooler pooler = encoder.pooler();
        if (pooler == null) {
            return state;
        }
        String squash =
                switch (pooler.activation()) {
                    case TANH -> "Tanh";
                    case RELU -> "Relu";
                };
        return graph.op(squash, graph.inFp32(state, pooler.dense()));
    }
}
