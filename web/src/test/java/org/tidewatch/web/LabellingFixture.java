package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;
import org.tidewatch.sink.access.AuditLog;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.intake.Batch;

/** Invented evidence whose text tells its true label, and ways to sample and label it. */
abstract class LabellingFixture extends ServerFixture {
    static final String FEAR = "emotion.fear";
    static final String QUERY = "?dataset=" + ID;
    static final String FRIGHTENED = "I am so scared that the flood will reach our street tonight";
    static final String CALM = "The bus to the market leaves at nine";

    /** Over three days. One in five is frightened; the model finds three in four of those, and flags 1 in 16 others. */
    static void keepPosts(Plan plan, int count) {
        var posts = new ArrayList<Evidence>();
        for (int i = 0; i < count; i++) {
            boolean frightened = i % 5 == 0;
            boolean flagged = frightened ? i % 20 != 0 : i % 20 == 1;
            long time = startOf("2021-01-04") + (long) (Math.sqrt((double) i / count) * 3 * 86_400_000);
            posts.add(post(plan, "post-" + i, time, (frightened ? FRIGHTENED : CALM) + " (" + i + ")", flagged));
        }
        keep(posts);
    }

    static Evidence post(Plan plan, String id, long time, String text, boolean flagged) {
        var probabilities = new LinkedHashMap<String, Float>();
        Task.EMOTION.labels().forEach(label -> probabilities.put(Task.EMOTION.signal(label), 0.125f));
        probabilities.put(FEAR, flagged ? 0.875f : text.length() / 1024f);
        return new Evidence.Kept(
                id,
                time,
                time,
                plan.wholeSources().get(0),
                "en",
                "author of " + id,
                text,
                new Scores(probabilities, flagged ? List.of(FEAR) : List.of()),
                List.of(plan.versions().get(0).id()));
    }

    static void keep(List<Evidence> evidence) {
        STORE.write(ID, new Batch(List.of(), List.of(), evidence, Map.of()));
    }

    /** Of emotion, with these further fields. */
    static StoredSample draw(String fields) throws Exception {
        var response = send("POST", "/api/v1/samples" + QUERY, "{'task':'emotion','seed':1," + fields + "}");
        assertThat(response.statusCode()).as(response.body()).isEqualTo(201);
        return STORE.validation().of(ID).get(0);
    }

    /** Labels the first posts rightly, except for those at the given positions. */
    static void label(StoredSample sample, String coder, int posts, Integer... wrong) {
        var contents = STORE.labels().contentsOf(sample);
        for (SamplePost post : STORE.labels().postsOf(sample).subList(0, posts)) {
            boolean frightened = contents.get(post.position()).text().startsWith(FRIGHTENED);
            boolean fear = frightened != List.of(wrong).contains(post.position());
            STORE.labels().give(sample, post.position(), coder, fear ? Set.of(FEAR) : Set.of());
        }
    }

    static void finish(StoredSample sample) {
        STORE.validation().close(sample, revision -> {});
    }

    /** Deletes a sampled post, as its author might. */
    static void delete(StoredSample sample, int position) {
        String text = STORE.labels().textOf(sample, position).orElseThrow();
        keep(List.of(new Evidence.Removed("post-" + text.replaceAll("\\D", ""), 0)));
    }

    static AuditLog.Entry lastLogged() {
        return STORE.audit().before(Long.MAX_VALUE, "", 1).get(0);
    }
}
