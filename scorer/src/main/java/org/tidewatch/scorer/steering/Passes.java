package org.tidewatch.scorer.steering;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.tidewatch.scorer.engine.NamedSession;
import org.tidewatch.scorer.engine.Tensors;
import org.tidewatch.scorer.engine.Workers;
import org.tidewatch.scorer.graph.DecoderGradient;
import org.tidewatch.scorer.graph.DecoderGraph;
import org.tidewatch.scorer.graph.GraphFiles;
import org.tidewatch.scorer.model.Decoder;

/** A decoder's graphs, loaded. Thread-safe. */
final class Passes implements AutoCloseable {
    /** The slowest to load come first. */
    enum Kind {
        FORWARD,
        BACKWARD,
        PREDICT,
        APPEND,
        CHOOSE
    }

    final Decoder decoder;
    private final Map<Kind, NamedSession> sessions = new ConcurrentHashMap<>();

    Passes(Decoder decoder) {
        this.decoder = decoder;
    }

    void load(boolean inBytes, Workers workers) {
        workers.forEach(List.of(Kind.values()), kind -> sessions.put(kind, new NamedSession(graphOf(kind, inBytes))));
    }

    Tensors run(Kind kind, Tensors... sources) {
        return Objects.requireNonNull(sessions.get(kind)).run(sources);
    }

    private GraphFiles graphOf(Kind kind, boolean inBytes) {
        return switch (kind) {
            case FORWARD -> DecoderGraph.forward(decoder, inBytes);
            case BACKWARD -> DecoderGradient.of(decoder, inBytes);
            case PREDICT -> DecoderGraph.prediction(decoder, inBytes);
            case APPEND -> DecoderGraph.appending(decoder);
            case CHOOSE -> DecoderGraph.choosing(decoder);
        };
    }

    @Override
    public void close() {
        sessions.values().forEach(NamedSession::close);
    }
}
