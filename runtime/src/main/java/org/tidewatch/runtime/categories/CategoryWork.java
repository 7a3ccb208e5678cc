package org.tidewatch.runtime.categories;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.explain.Preview;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.core.work.PickRequest;
import org.tidewatch.core.work.SignalRequest;
import org.tidewatch.research.EncoderChoice;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.categories.CategorySignals;
import org.tidewatch.research.categories.CategoryTraining;
import org.tidewatch.research.categories.InformativePosts;
import org.tidewatch.research.categories.SignalTrial;
import org.tidewatch.runtime.work.WorkContext;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.SignalFile;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.evidence.CategorySamples;
import org.tidewatch.sink.series.StoredDataSet;

/** Makes a category's signal, and picks posts to label for it. */
public final class CategoryWork {
    private static final int TRIED = 2_000;
    private static final int CANDIDATES = 3_000;
    private static final int PICKED = 50;

    private final Store store;
    private final Category category;
    private final StoredDataSet dataSet;
    private final EncoderChoice encoder;
    private final ProgressListener progress;

    private CategoryWork(Store store, String name, String dataSetId, int cores, ProgressListener progress) {
        this.store = store;
        this.progress = progress;
        category = store.categories()
                .find(name)
                .orElseThrow(() -> new TidewatchException("The signal " + name + " has been deleted."))
                .category();
        dataSet = store.dataSets()
                .find(dataSetId)
                .orElseThrow(() -> new TidewatchException("The data set has been deleted."));
        ScorerSettings usual = ScorerSettings.defaults();
        encoder = new EncoderChoice(
                ModelChoice.BUNDLED,
                usual.withThreads(Math.min(usual.threads(), cores)),
                ModelAccess.ofProcess(progress::note));
    }

    public static Boolean make(SignalRequest request, WorkContext context) {
        return within(context, request.category(), request.dataSetId()).make();
    }

    public static Long pick(PickRequest request, WorkContext context) {
        return within(context, request.category(), request.dataSetId()).pick(request.key());
    }

    private static CategoryWork within(WorkContext context, String name, String dataSetId) {
        return new CategoryWork(context.services().store(), name, dataSetId, context.cores(), new ProgressListener() {
            @Override
            public void show(long done, long total) {
                context.progress(done, total);
            }

            @Override
            public void note(String note) {
                context.notice(note);
            }
        });
    }

    private boolean make() {
        return category.kind() == Category.Kind.LABELS ? train() : makeAndTry();
    }

    private boolean train() {
        var labels = CategoryLabels.of(store, category.name());
        CategoryTraining trained;
        try {
            trained = CategoryTraining.run(category, labels.posts(), encoder, progress);
        } catch (TidewatchException e) {
            throw labels.lost() == 0
                    ? e
                    : new TidewatchException(
                            e.getMessage() + " The text of " + labels.lost() + " labelled posts is no longer held.", e);
        }
        var quality = new SignalReport.Quality(
                labels.labelling(),
                labels.count(Purpose.TRAINING),
                labels.count(Purpose.PICKED),
                labels.count(Purpose.TEST),
                labels.skipped(),
                labels.lost(),
                trained.labels());
        String from = labels.dataSetIds().stream()
                .flatMap(id -> store.dataSets().find(id).stream())
                .map(stored -> stored.dataSet().name())
                .collect(Collectors.joining(", "));
        var report = new SignalReport(Instant.now().toString(), from, 0, List.of(), quality, trained.notes());
        return store.categories().storeSignal(category, SignalFile.text(trained.signal()), report, null);
    }

    private boolean makeAndTry() {
        CustomSignal signal = CategorySignals.withoutLabels(category, encoder, progress);
        Optional<CategorySamples.Population> population = population();
        List<Preview.Post> posts = population
                .map(held -> store.categorySamples().tryOut(held, TRIED))
                .orElse(List.of());
        var trial = SignalTrial.run(signal, posts, encoder, progress);
        var report = new SignalReport(
                Instant.now().toString(), dataSet.dataSet().name(), trial.tried(), trial.shares(), null, List.of());
        return store.categories()
                .storeSignal(
                        category,
                        SignalFile.text(signal),
                        report,
                        trial.examples().isEmpty()
                                ? null
                                : new CategorySamples.Chosen(
                                        population.orElseThrow(), spanOf(posts), trial.examples()));
    }

    private long pick(String key) {
        Optional<CategorySamples.Population> population = population();
        List<Preview.Post> candidates = population
                .map(held -> store.categorySamples().candidates(held, CANDIDATES, key.hashCode()))
                .orElse(List.of());
        if (candidates.isEmpty()) {
            throw new TidewatchException(
                    "This data set holds no more posts to learn from. Wait for more, or choose another.");
        }
        CustomSignal signal = store.categories()
                .fileOf(category.name())
                .map(file -> SignalFile.parse(file.getBytes(UTF_8), "the store"))
                .orElse(null);
        Map<String, List<String>> picked =
                InformativePosts.pick(category, signal, candidates, PICKED, encoder, progress).stream()
                        .collect(Collectors.toMap(post -> post.post().id(), post -> List.of()));
        return store.categorySamples()
                .addPicked(new CategorySamples.Chosen(population.orElseThrow(), spanOf(candidates), picked), key);
    }

    private Optional<CategorySamples.Population> population() {
        String id = dataSet.dataSet().id();
        List<Plan> plans = store.dataSets().plansOf(id);
        return CategorySamples.Population.of(category, id, plans.get(plans.size() - 1), CategorySignals.languages());
    }

    private static Span spanOf(List<Preview.Post> posts) {
        LongSummaryStatistics times =
                posts.stream().mapToLong(Preview.Post::time).summaryStatistics();
        return new Span(times.getMin(), times.getMax() + 1);
    }
}
