package org.tidewatch.scorer.engine;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.OrtSession.SessionOptions;
import ai.onnxruntime.providers.OrtCUDAProviderOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.graph.GraphFiles;
import org.tidewatch.scorer.graph.Layout;

/**
 * The CPU or one GPU, as ONNX Runtime is set up for it.
 *
 * @param gpu CUDA's index of the device
 */
public record Processor(Device device, int gpu) {
    public static final Processor CPU = new Processor(Device.CPU, 0);

    /**
     * The flash, memory-efficient and plain kernels. TensorRT's, which an older GPU would get, are set up on first use
     * with no lock, while several batches run at once.
     */
    private static final int THREAD_SAFE_ATTENTION = 1 | 2 | 16;

    Layout layout() {
        return device == Device.CPU ? Layout.EQUAL_LENGTHS : Layout.PACKED;
    }

    /** Loads a graph that was built here, and deletes its files. */
    OrtSession load(GraphFiles graph) {
        try (graph) {
            return load(graph.model(), options -> {
                // The graph is fused as it is built.
                options.setOptimizationLevel(SessionOptions.OptLevel.NO_OPT);
                if (device == Device.CUDA) {
                    options.addConfigEntry("session.disable_cpu_ep_fallback", "1");
                }
            });
        }
    }

    interface Tuning {
        void apply(SessionOptions options) throws OrtException;
    }

    /** Any number of threads may run the result, each run on its caller's thread alone. */
    OrtSession load(Path model, Tuning tuning) {
        OrtEnvironment environment = NativeLibraries.onnxRuntime();
        try (var options = new SessionOptions()) {
            options.setIntraOpNumThreads(1);
            // Shapes change with every batch.
            options.setMemoryPatternOptimization(false);
            // Outside the arena, a weight's memory is given back once it has been packed.
            options.addConfigEntry("session.use_device_allocator_for_initializers", "1");
            tuning.apply(options);
            if (device == Device.CUDA) {
                useCuda(options);
            }
            return environment.createSession(model.toString(), options);
        } catch (OrtException e) {
            throw failure("ONNX Runtime cannot load the model", e);
        }
    }

    private void useCuda(SessionOptions options) throws OrtException {
        if (!CudaSetup.isBuiltIn()) {
            throw new TidewatchException("Cannot score on CUDA. " + CudaSetup.CPU_ONLY);
        }
        try (var cuda = new OrtCUDAProviderOptions(gpu)) {
            // TF32 would quietly cut fp32 to ten bits of mantissa.
            cuda.add("use_tf32", "0");
            cuda.add("sdpa_kernel", String.valueOf(THREAD_SAFE_ATTENTION));
            options.addCUDA(cuda);
        }
    }

    /** On a GPU, it begins with whatever is found to be missing. */
    TidewatchException failure(String what, OrtException e) {
        String cause = what + ": " + String.valueOf(e.getMessage()).strip();
        if (device == Device.CPU) {
            return new TidewatchException(cause, e);
        }
        var sentences = new ArrayList<>(List.of("Cannot score on CUDA device " + gpu + "."));
        sentences.addAll(CudaSetup.problems(gpu));
        sentences.add(cause);
        return new TidewatchException(String.join(" ", sentences), e);
    }
}
