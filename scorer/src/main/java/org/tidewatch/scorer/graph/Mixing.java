package org.tidewatch.scorer.graph;

import org.tidewatch.scorer.model.Encoder.Layer;

/** The steps that mix the tokens of a post, and so depend on the {@link Layout}. States have a row for each token. */
interface Mixing {
    String attend(Layer layer, String states);

    /** A row for each post: what {@link #attend} gives its first token, whose states are {@code first}. */
    String attendFromFirst(Layer layer, String first, String states);

    /** A row for each post. */
    String mean(String states);
}
