package org.tidewatch.scorer.graph;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.tidewatch.scorer.model.Encoder.Linear;
import org.tidewatch.scorer.model.Tensor;

/** An ONNX graph under construction. Values are known by their names, and each node has one output. */
final class Graph {
    /** In place of an optional input. */
    static final String NONE = "";

    private static final String CONTRIB_DOMAIN = "com.microsoft";
    private static final int IR_VERSION = 10;

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("tidewatch");
    private final DataType realType;
    final Constants constants;

    /** The name under which each value leaves the graph. */
    private final Map<String, String> outputs = new LinkedHashMap<>();

    private Graph(DataType realType, GraphFiles files) {
        this.realType = realType;
        this.constants = new Constants(graph, files);
    }

    /**
     * @param realType how real numbers are held: {@code FLOAT} or {@code FLOAT16}
     * @param body adds the nodes, and returns the one output, which is in fp32
     */
    static GraphFiles write(DataType realType, Layout layout, Function<Graph, String> body) {
        return write(realType, layout.opset, graph -> {
            String result = body.apply(graph);
            graph.output(result, result);
        });
    }

    /** A graph in fp32 for the CPU, whose body names its outputs. */
    static GraphFiles writeNamed(Consumer<Graph> body) {
        return write(DataType.FLOAT, Layout.EQUAL_LENGTHS.opset, body);
    }

    private static GraphFiles write(DataType realType, int opset, Consumer<Graph> body) {
        return GraphFiles.writtenBy(files -> {
            var graph = new Graph(realType, files);
            body.accept(graph);
            files.finish(graph.serialize(opset));
        });
    }

    /** Declares the input on first use, so that a graph asks only for what it reads. */
    String input(Input input) {
        return input(input.name(), DataType.INT32, input.rank);
    }

    String input(String name, DataType type, int rank) {
        if (graph.getInputList().stream().noneMatch(known -> known.getName().equals(name))) {
            var shape = TensorShapeProto.newBuilder();
            for (int i = 0; i < rank; i++) {
                shape.addDimBuilder();
            }
            graph.addInput(describe(name, tensorOf(type).setShape(shape)));
        }
        return name;
    }

    /** Makes a node's value an output, and returns the value. */
    String output(String name, String value) {
        outputs.put(value, name);
        return value;
    }

    String op(String type, String... inputs) {
        return op(type, Map.of(), inputs);
    }

    String op(String type, Map<String, Number> attributes, String... inputs) {
        return node("", type, attributes, inputs);
    }

    /** One of ONNX Runtime's own operators. */
    String contribOp(String type, Map<String, Number> attributes, String... inputs) {
        return node(CONTRIB_DOMAIN, type, attributes, inputs);
    }

    /** A 0 keeps the input's dimension. */
    String reshape(String value, long... shape) {
        return op("Reshape", value, constants.longs(shape));
    }

    String concat(int axis, List<String> values) {
        return op("Concat", Map.of("axis", axis), values.toArray(String[]::new));
    }

    /** A range of one axis. A negative place counts from the end. */
    String slice(String value, int axis, long start, long end) {
        return op("Slice", value, constants.longs(start), constants.longs(end), constants.longs(axis));
    }

    /** The sums along an axis, which stays with a length of 1. */
    String sum(String value, int axis) {
        return op("ReduceSum", value, constants.longs(axis));
    }

    String add(String left, String right) {
        return op("Add", left, right);
    }

    String subtract(String left, String right) {
        return op("Sub", left, right);
    }

    String multiply(String left, String right) {
        return op("Mul", left, right);
    }

    String cast(String value, DataType type) {
        return op("Cast", Map.of("to", type.getNumber()), value);
    }

    /** A linear layer, whatever the graph's own type. */
    String inFp32(String input, Linear layer) {
        return op(
                "Gemm",
                Map.of("transB", 1),
                input,
                constants.matrix(DataType.FLOAT, layer.weight()),
                constants.matrix(DataType.FLOAT, layer.bias()));
    }

    String toReal(String value) {
        return cast(value, realType);
    }

    String vector(float[] values) {
        return reals(values, values.length);
    }

    String scalar(float value) {
        return reals(new float[] {value});
    }

    String reals(float[] values, long... shape) {
        return constants.reals(realType, values, shape);
    }

    String matrix(Tensor matrix) {
        return constants.matrix(realType, matrix);
    }

    private byte[] serialize(int opset) {
        for (NodeProto.Builder node : graph.getNodeBuilderList()) {
            node.setOutput(0, outputs.getOrDefault(node.getOutput(0), node.getOutput(0)));
            for (int i = 0; i < node.getInputCount(); i++) {
                node.setInput(i, outputs.getOrDefault(node.getInput(i), node.getInput(i)));
            }
        }
        outputs.values().forEach(name -> graph.addOutput(describe(name, tensorOf(DataType.FLOAT))));
        return ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(opset))
                .addOpsetImport(OperatorSetIdProto.newBuilder()
                        .setDomain(CONTRIB_DOMAIN)
                        .setVersion(1))
                .setGraph(graph)
                .build()
                .toByteArray();
    }

    private String node(String domain, String type, Map<String, Number> attributes, String... inputs) {
        String name = type + graph.getNodeCount();
        var node = NodeProto.newBuilder()
                .setDomain(domain)
                .setOpType(type)
                .setName(name)
                .addAllInput(List.of(inputs))
                .addOutput(name);
        attributes.forEach((key, value) -> node.addAttribute(attribute(key, value)));
        graph.addNode(node);
        return name;
    }

    private static AttributeProto.Builder attribute(String name, Number value) {
        var attribute = AttributeProto.newBuilder().setName(name);
        return value instanceof Float real
                ? attribute.setType(AttributeType.FLOAT).setF(real)
                : attribute.setType(AttributeType.INT).setI(value.longValue());
    }

    private static TypeProto.Tensor.Builder tensorOf(DataType type) {
        return TypeProto.Tensor.newBuilder().setElemType(type.getNumber());
    }

    private static ValueInfoProto.Builder describe(String name, TypeProto.Tensor.Builder type) {
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder().setTensorType(type));
    }
}
