package org.tidewatch.app.cli.research;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.io.OutputFile;
import org.tidewatch.app.cli.io.PostFiles;
import org.tidewatch.app.cli.io.TidyCsv;
import org.tidewatch.core.signal.RememberingScorer;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.ingest.Item;
import org.tidewatch.scorer.custom.CustomSignal;
import picocli.CommandLine;

/** Writes one signal's scores for files of posts. A post that it does not score has no rows. */
final class PostLabelling {
    private static final int BATCH = 2048;
    private static final List<String> HEADER = List.of("id", "label", "score", "counted");

    private final CustomSignal signal;
    private final Scorer scorer;
    private final CommandLine command;
    private final List<Item.RawPost> batch = new ArrayList<>();
    private long read;
    private long scored;

    PostLabelling(CustomSignal signal, Scorer scorer, CommandLine command) {
        this.signal = signal;
        this.scorer = new RememberingScorer(scorer);
        this.command = command;
    }

    void write(PostFiles reader, List<Path> files, @Nullable OutputFile out) {
        TidyCsv.write(out, command.getOut(), HEADER, csv -> {
            reader.read(files, post -> add(post, csv), () -> {});
            flush(csv);
        });
        command.getErr()
                .println(
                        "Scored %s of %s posts.%s"
                                .formatted(
                                        scored,
                                        read,
                                        scored == read
                                                ? ""
                                                : " The rest are blank, unanswered, or outside the languages, query or sample."));
    }

    private void add(Item.RawPost post, TidyCsv csv) {
        batch.add(post);
        if (batch.size() == BATCH) {
            flush(csv);
        }
    }

    private void flush(TidyCsv csv) {
        List<Scores> scores =
                scorer.score(batch.stream().map(PostFiles::passageOf).toList());
        List<String> names = signal.signals();
        for (int post = 0; post < batch.size(); post++) {
            Scores own = scores.get(post);
            scored += own.probabilities().containsKey(names.get(0)) ? 1 : 0;
            for (int label = 0; label < names.size(); label++) {
                Float score = own.probabilities().get(names.get(label));
                if (score != null) {
                    csv.row(
                            batch.get(post).id(),
                            signal.labels().get(label).name(),
                            score.doubleValue(),
                            own.signals().contains(names.get(label)));
                }
            }
        }
        read += batch.size();
        batch.clear();
    }
}
