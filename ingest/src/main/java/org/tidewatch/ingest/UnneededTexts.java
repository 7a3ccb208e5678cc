package org.tidewatch.ingest;

import java.util.List;
import org.tidewatch.core.count.CopyRule;
import org.tidewatch.core.count.Plans;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.Undrawn;
import org.tidewatch.core.series.Plan;

/** Spares the job and the disk the texts that nothing will read. Not thread-safe. */
final class UnneededTexts {
    private final Plans.Ready plan;
    private final CopyRule copies = new CopyRule();

    UnneededTexts(Plan plan) {
        this.plan = new Plans(List.of(plan)).get(plan.id());
    }

    /** An archive's post that is outside the sample, marked so, and without its text if it is in no topic. */
    Post undrawn(Post post) {
        return post.text().isBlank() || plan.topicsOf(post).size() > 1
                ? post.with(Undrawn.WITH_TEXT)
                : copies.withoutText(post);
    }
}
