package org.tidewatch.scorer;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.scorer.engine.Processor;
import org.tidewatch.scorer.engine.Session;
import org.tidewatch.scorer.graph.EncoderGraph;

/** Where the user asks a model to run. It is settled before anything is scored, since a series records its device. */
public enum DeviceChoice {
    /** CUDA if it works here, and otherwise the CPU. */
    AUTO,
    CPU,
    CUDA;

    /** The device to use. The notice is told what {@code AUTO} chose, and why. */
    public Device settle(Precision precision, Consumer<String> notice) {
        return switch (this) {
            case CPU -> Device.CPU;
            case CUDA -> Device.CUDA;
            case AUTO -> choose(precision, notice);
        };
    }

    /** The same for series that another device would break. A GPU that fails then stops the start, and changes nothing. */
    public Device settle(Precision precision, @Nullable Device earlier, Consumer<String> notice) {
        if (this != AUTO || earlier == null || precision == Precision.INT8) {
            return settle(precision, notice);
        }
        notice.accept("Scoring on the " + (earlier == Device.CPU ? "CPU" : "GPU")
                + ", as before. To start new versions on another device, name it in 'models'.");
        return earlier;
    }

    private static Device choose(Precision precision, Consumer<String> notice) {
        if (precision == Precision.INT8) {
            notice.accept("Scoring on the CPU, since int8 runs only there.");
            return Device.CPU;
        }
        try (var session = new Session(EncoderGraph.trivial(), new Processor(Device.CUDA, 0))) {
            session.run(new long[][] {{0}});
        } catch (TidewatchException e) {
            notice.accept("Scoring on the CPU. " + e.getMessage());
            return Device.CPU;
        }
        notice.accept("Scoring on the GPU, with CUDA.");
        return Device.CUDA;
    }
}
