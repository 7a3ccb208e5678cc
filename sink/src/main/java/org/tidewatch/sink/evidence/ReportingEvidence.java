package org.tidewatch.sink.evidence;

import static org.tidewatch.sink.database.Transaction.epochMillis;
import static org.tidewatch.sink.database.Transaction.strings;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.KeptArticle;
import org.tidewatch.core.report.ReportingPost;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.database.Transactions;

/** Reads the held posts that are about suicide, by their own text or by the headline of their link. */
public final class ReportingEvidence {
    private static final int HELP_SCORE = Measures.indexOf(Task.REPORTING.signal("help")) + 1;

    /** A model without the reporting task leaves a post out, or it would count as one that gives no help. */
    private static final String SQL = """
            select time, author_key, hashtext(text) as text_hash, probability,
                case when not concealed then news_site end as site,
                case when scores[%1$d] <> 'NaN' then signals else '{}' end as of_text,
                coalesce(headline_tags, '{}') as of_headline
            from evidence
            where data_set = ? and time >= ? and time < ? and source = any (?) and ? in ('*', language)
                and (headline_tags is not null or scores[%1$d] <> 'NaN'
                    and evidence_tags(data_set, topics, signals, source, language, split, time, draw) @> ?::text[])
                and (topics || headline_tags) && ?::text[] and (scored_for is null or scored_for && ?::text[])
            """.formatted(HELP_SCORE);

    private final Transactions transactions;

    public ReportingEvidence(Transactions transactions) {
        this.transactions = transactions;
    }

    /** A post is in a topic if its text or its headline matches one of the versions. The slice has no open dimension. */
    public void read(
            String dataSetId,
            Collection<SeriesVersion> versions,
            Slice slice,
            Span span,
            Consumer<ReportingPost> posts) {
        String[] sources = versions.stream()
                .flatMap(version -> Stream.of(EvidenceSamples.sourcesOf(
                        new EvidenceSamples.Selection(dataSetId, version, slice, Measures.POSTS, span))))
                .distinct()
                .toArray(String[]::new);
        String[] ids = versions.stream().map(SeriesVersion::id).toArray(String[]::new);
        transactions.run(transaction -> transaction.stream(
                SQL,
                row -> new ReportingPost(
                        epochMillis(row, "time"),
                        row.getString("site"),
                        row.getString("author_key"),
                        row.getInt("text_hash"),
                        strings(row, "of_text"),
                        strings(row, "of_headline"),
                        1 / row.getDouble("probability")),
                posts,
                dataSetId,
                timestamp(span.from()),
                timestamp(span.to()),
                sources,
                slice.language(),
                new String[] {"set " + dataSetId, Measures.SUICIDE_RELATED},
                ids,
                ids));
    }

    static String @Nullable [] headlineTagsOf(@Nullable KeptArticle article) {
        return article == null || article.signals().isEmpty()
                ? null
                : Stream.of(article.signals(), article.topics())
                        .flatMap(List::stream)
                        .toArray(String[]::new);
    }
}
