package org.tidewatch.sink.evidence;

import static org.tidewatch.sink.database.Transaction.storable;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Link;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.intake.Batch;

/** Adds and removes the texts of posts that are in the evidence already. An embedding and a news site go with the text. */
final class EvidenceTexts {
    private EvidenceTexts() {}

    /** Applies each post's last change, unless the whole post came after it. Returns the ids of those posts. */
    static Set<String> apply(Transaction transaction, String dataSetId, Batch batch) throws SQLException {
        var changes = new LinkedHashMap<String, Evidence.Text>();
        for (Evidence evidence : batch.evidence()) {
            if (evidence instanceof Evidence.Text text) {
                changes.put(text.id(), text);
            } else if (evidence instanceof Evidence.Kept kept) {
                changes.remove(kept.id());
            }
        }
        transaction.updateEach("""
                update evidence set text = ?, links = ?, concealed = ?, embedding = case when ? then null else embedding end,
                    news_site = case when ? then null else news_site end
                where data_set = ? and post = ? and (concealed <> ? or concealed and (embedding is not null or news_site is not null))
                """, changes.values(), change -> {
            boolean concealed = change.text() == null;
            String text = storable(Objects.requireNonNullElse(change.text(), ""));
            return Arrays.asList(
                    text, stored(change.links()), concealed, concealed, concealed, dataSetId, change.id(), concealed);
        });
        return changes.keySet();
    }

    static String[] stored(List<Link> links) {
        return links.stream().map(link -> link.key() + " " + link.label()).toArray(String[]::new);
    }
}
