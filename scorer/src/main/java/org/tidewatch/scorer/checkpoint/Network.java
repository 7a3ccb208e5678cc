package org.tidewatch.scorer.checkpoint;

import java.util.List;
import org.tidewatch.scorer.files.ModelFile;
import org.tidewatch.scorer.model.Encoder;
import org.tidewatch.scorer.model.Encoder.Linear;

/** What turns a post's tokens into a row of logits, or into an embedding. */
public sealed interface Network {
    /** The readouts' outputs make the row. With none, the row is the encoder's state. */
    record Layers(Encoder encoder, List<Linear> readouts) implements Network {
        /** Of a network that was read for its embeddings. */
        public int embeddingWidth() {
            return readouts.isEmpty()
                    ? encoder.width()
                    : readouts.get(readouts.size() - 1).weight().rows();
        }
    }

    /**
     * A graph that someone has exported.
     *
     * @param logits how many it must give; 0 if it must give the states of the tokens instead
     */
    record Onnx(ModelFile file, int logits, Encoder.Pooling pooling) implements Network {}
}
