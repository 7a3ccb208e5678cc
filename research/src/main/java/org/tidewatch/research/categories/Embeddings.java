package org.tidewatch.research.categories;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.tidewatch.core.explain.Preview;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.scorer.Embedder;

/** Embeds many texts in steps, between which it reports and can be cancelled. */
final class Embeddings {
    private static final int STEP = 256;

    private Embeddings() {}

    static List<float[]> of(List<Preview.Post> posts, Embedder embedder, ProgressListener progress) {
        var rows = new ArrayList<float[]>(posts.size());
        while (rows.size() < posts.size()) {
            Cancellation.check();
            List<Preview.Post> step = posts.subList(rows.size(), Math.min(posts.size(), rows.size() + STEP));
            Collections.addAll(
                    rows,
                    embedder.embed(step.stream().map(post -> post.post().text()).toList()));
            progress.show(rows.size(), posts.size());
        }
        return rows;
    }
}
