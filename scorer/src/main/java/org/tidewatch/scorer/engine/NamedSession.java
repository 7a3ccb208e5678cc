package org.tidewatch.scorer.engine;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.util.HashMap;
import org.tidewatch.scorer.graph.GraphFiles;

/** A graph of many inputs and outputs, loaded on the CPU. Thread-safe. */
public final class NamedSession implements AutoCloseable {
    private final OrtSession session;

    public NamedSession(GraphFiles graph) {
        session = Processor.CPU.load(graph);
    }

    /** Runs on this thread, and takes each input from the first source that has its name. */
    public Tensors run(Tensors... sources) {
        var inputs = new HashMap<String, OnnxTensor>();
        for (String name : session.getInputNames()) {
            for (Tensors source : sources) {
                inputs.computeIfAbsent(name, source::find);
            }
        }
        try {
            return new Tensors(session.run(inputs));
        } catch (OrtException e) {
            throw Processor.CPU.failure("ONNX Runtime failed while writing text", e);
        }
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }
}
