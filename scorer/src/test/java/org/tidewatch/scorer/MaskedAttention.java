package org.tidewatch.scorer;

import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.tidewatch.scorer.graph.GraphFiles;
import org.tidewatch.scorer.graph.Input;

/** Lets a CPU run the packed graph on one batch: its attention becomes that of one long post, with a mask. */
public final class MaskedAttention {
    private MaskedAttention() {}

    public static GraphFiles substitute(GraphFiles files, long[][] posts) throws IOException {
        ModelProto.Builder model = ModelProto.parseFrom(Files.readAllBytes(files.model())).toBuilder();
        GraphProto.Builder graph = model.getGraphBuilder();
        addMask(graph, Input.BOUNDS.values(posts));
        graph.addInitializerBuilder()
                .setName("axis")
                .setDataType(DataType.INT64_VALUE)
                .addDims(1)
                .addInt64Data(0);
        List<NodeProto> nodes = List.copyOf(graph.getNodeList());
        graph.clearNode();
        for (NodeProto node : nodes) {
            if (node.getOpType().equals("PackedMultiHeadAttention")) {
                replace(graph, node);
            } else {
                graph.addNode(node);
            }
        }
        Files.write(files.model(), model.build().toByteArray());
        return files;
    }

    private static void addMask(GraphProto.Builder graph, int[] bounds) {
        long tokens = bounds[bounds.length - 1];
        var mask = graph.addInitializerBuilder()
                .setName("mask")
                .setDataType(DataType.FLOAT_VALUE)
                .addAllDims(List.of(1L, 1L, tokens, tokens));
        for (int post = 1; post < bounds.length; post++) {
            for (int token = bounds[post - 1]; token < bounds[post]; token++) {
                for (int other = 0; other < tokens; other++) {
                    mask.addFloatData(other >= bounds[post - 1] && other < bounds[post] ? 0 : -1e4f);
                }
            }
        }
    }

    private static void replace(GraphProto.Builder graph, NodeProto packed) {
        String name = packed.getName();
        for (int i = 0; i < 3; i++) {
            add(graph, "Unsqueeze", name + "-in" + i, packed.getInput(i), "axis");
            add(graph, "Cast", name + "-" + i, name + "-in" + i)
                    .addAttributeBuilder()
                    .setName("to")
                    .setType(AttributeType.INT)
                    .setI(DataType.FLOAT_VALUE);
        }
        add(graph, "MultiHeadAttention", name + "-all", name + "-0", name + "-1", name + "-2", "", "", "mask")
                .setDomain(packed.getDomain())
                .addAllAttribute(packed.getAttributeList());
        add(graph, "Squeeze", name + "-rows", name + "-all", "axis");
        add(graph, "CastLike", name, name + "-rows", packed.getInput(0));
    }

    private static NodeProto.Builder add(GraphProto.Builder graph, String type, String output, String... inputs) {
        return graph.addNodeBuilder().setOpType(type).addOutput(output).addAllInput(List.of(inputs));
    }
}
