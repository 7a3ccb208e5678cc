package org.tidewatch.sink.evidence;

import static org.tidewatch.sink.database.Transaction.strings;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;
import org.tidewatch.sink.database.Precondition;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** A sample's posts and their labels. Text is read each time, from {@link SampleTexts} or else the evidence. */
public final class Labels {
    private static final String WITH_TEXT = """
             from (
                select p.*, coalesce(t.text, e.text) as text
                from sample_post p left join sample_text t using (sample, position)
                    left join evidence e on e.data_set = p.data_set and e.post = p.post and e.scores = p.scores and not e.concealed
                    and e.custom_scores is not distinct from p.custom_scores) p
            where p.sample = ?
            """;

    /**
     * What only a download shows of a post.
     *
     * @param scores the task's, by signal
     */
    public record Content(@Nullable String text, Map<String, Float> scores) {}

    private record Label(
            int position, String coder, @Nullable Set<String> signals) {}

    private final Transactions transactions;

    public Labels(Transactions transactions) {
        this.transactions = transactions;
    }

    /** In the order of labelling. */
    public List<SamplePost> postsOf(StoredSample sample) {
        return transactions.query(transaction -> {
            var labels = new HashMap<Integer, Map<String, Set<String>>>();
            var skippers = new HashMap<Integer, Set<String>>();
            transaction.stream(
                    "select * from label where sample = ?",
                    row -> new Label(row.getInt("position"), row.getString("coder"), signals(row, "signals")),
                    label -> {
                        if (label.signals() == null) {
                            skippers.computeIfAbsent(label.position(), unused -> new TreeSet<>())
                                    .add(label.coder());
                        } else {
                            labels.computeIfAbsent(label.position(), unused -> new TreeMap<>())
                                    .put(label.coder(), label.signals());
                        }
                    },
                    sample.id());
            return transaction.list(
                    "select position, stratum, inclusion, p.signals, resolved, text is not null as readable" + WITH_TEXT
                            + " order by position",
                    row -> new SamplePost(
                            row.getInt("position"),
                            row.getBoolean("readable"),
                            row.getString("stratum"),
                            row.getDouble("inclusion"),
                            strings(row, "signals"),
                            labels.getOrDefault(row.getInt("position"), Map.of()),
                            skippers.getOrDefault(row.getInt("position"), Set.of()),
                            signals(row, "resolved")),
                    sample.id());
        });
    }

    public Optional<String> textOf(StoredSample sample, int position) {
        return transactions
                .query(transaction -> transaction.list(
                        "select text" + WITH_TEXT + " and position = ? and text is not null",
                        row -> Masks.renew(row.getString(1)),
                        sample.id(),
                        position))
                .stream()
                .findFirst();
    }

    /** By position. */
    public Map<Integer, Content> contentsOf(StoredSample sample) {
        var contents = new HashMap<Integer, Content>();
        transactions.run(transaction -> transaction.stream(
                "select position, text, p.scores, p.custom_scores -> ?::text as custom" + WITH_TEXT,
                row -> Map.entry(row.getInt("position"), content(row, sample)),
                content -> contents.put(content.getKey(), content.getValue()),
                sample.task() instanceof CustomTask custom ? custom.version() : "",
                sample.id()));
        return contents;
    }

    /** The same, whatever label the coder had given. */
    public boolean give(StoredSample sample, int position, String coder, @Nullable Set<String> signals) {
        return give(sample, position, coder, signals, stored -> {});
    }

    /**
     * Sets or replaces a coder's label. Returns false, and changes nothing, once the sample is closed.
     *
     * @param signals null to skip the post, which leaves a label that the coder gave it earlier
     * @param precondition sees that earlier label
     */
    public boolean give(
            StoredSample sample,
            int position,
            String coder,
            @Nullable Set<String> signals,
            Precondition<Optional<Set<String>>> precondition) {
        return transactions.changeAndGet(sample.dataSetId(), transaction -> {
            if (!revise(transaction, sample, false)) {
                return false;
            }
            precondition.check(transaction.first(
                    "select signals from label where sample = ? and position = ? and coder = ? and signals is not null",
                    row -> new TreeSet<>(strings(row, "signals")),
                    sample.id(),
                    position,
                    coder));
            transaction.update(
                    """
                    insert into label values (?, ?, ?, ?::text[])
                    on conflict (sample, position, coder) do update set signals = coalesce(excluded.signals, label.signals)
                    """, sample.id(), position, coder, signals == null ? null : signals.toArray(String[]::new));
            return true;
        });
    }

    /**
     * Settles a disagreement in a closed sample. The coders' own labels stay, and so does their agreement.
     *
     * @param precondition sees an earlier resolution
     */
    public void resolve(
            StoredSample sample, int position, Set<String> signals, Precondition<Optional<Set<String>>> precondition) {
        transactions.change(sample.dataSetId(), transaction -> {
            if (revise(transaction, sample, true)) {
                precondition.check(transaction.first(
                        "select resolved from sample_post where sample = ? and position = ? and resolved is not null",
                        row -> new TreeSet<>(strings(row, "resolved")),
                        sample.id(),
                        position));
                transaction.update(
                        "update sample_post set resolved = ? where sample = ? and position = ?",
                        signals.toArray(String[]::new),
                        sample.id(),
                        position);
            }
        });
    }

    /** Moves a coder's answers to another name of theirs. Where both names labelled a post, the label of {@code into} stays. */
    public void mergeCoder(StoredSample sample, String coder, String into) {
        transactions.change(sample.dataSetId(), transaction -> {
            transaction.update("update sample set revision = revision + 1 where id = ?", sample.id());
            transaction.update("""
                    with moved as (delete from label where sample = ? and coder = ? returning *)
                    insert into label select sample, position, ?, signals from moved
                    on conflict (sample, position, coder) do update set signals = coalesce(label.signals, excluded.signals)
                    """, sample.id(), coder, into);
        });
    }

    /** Also locks the sample, so that changes to its labels take turns. */
    private static boolean revise(Transaction transaction, StoredSample sample, boolean closed) throws SQLException {
        String sql = "update sample set revision = revision + 1 where id = ? and closed = ?";
        return transaction.update(sql, sample.id(), closed) == 1;
    }

    private static Content content(ResultSet row, StoredSample sample) throws SQLException {
        String stored = row.getString("text");
        String text = stored == null ? null : Masks.renew(stored);
        return new Content(text, sample.task() instanceof Category ? Map.of() : scoresIn(row, sample));
    }

    private static Map<String, Float> scoresIn(ResultSet row, StoredSample sample) throws SQLException {
        boolean builtIn = sample.task() instanceof Task;
        Float[] stored = builtIn
                ? (Float[]) row.getArray("scores").getArray()
                : Json.read(row.getString("custom"), Float[].class);
        var scores = new HashMap<String, Float>();
        for (String label : sample.task().labels()) {
            String signal = sample.task().signal(label);
            int place =
                    builtIn ? Measures.indexOf(signal) : sample.task().labels().indexOf(label);
            scores.put(signal, place < stored.length ? stored[place] : Float.NaN);
        }
        return scores;
    }

    private static @Nullable Set<String> signals(ResultSet row, String column) throws SQLException {
        return row.getArray(column) == null ? null : new TreeSet<>(strings(row, column));
    }
}
