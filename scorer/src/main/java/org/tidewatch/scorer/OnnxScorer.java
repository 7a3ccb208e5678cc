package org.tidewatch.scorer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.scorer.asked.AskedScorer;
import org.tidewatch.scorer.engine.Batches;
import org.tidewatch.scorer.engine.LoadedModel;
import org.tidewatch.scorer.engine.Workers;
import org.tidewatch.scorer.model.Activations;
import org.tidewatch.scorer.routing.CustomRoute;
import org.tidewatch.scorer.routing.CustomRoutes;
import org.tidewatch.scorer.routing.EmbeddingRoute;
import org.tidewatch.scorer.routing.Route;
import org.tidewatch.scorer.routing.Routing;
import org.tidewatch.scorer.routing.ScoringPlan;

/** Runs each model over the passages that are routed to it, and joins the tasks' scores. */
final class OnnxScorer implements Scorer {
    private static final int POSTS_PER_JOB = 128;

    private final List<LoadedModel> models;
    private final List<Routing> routings;
    private final List<CustomRoute> custom;
    /** By their signal's place. */
    private final Map<Integer, AskedScorer> askedScorers;

    private final @Nullable EmbeddingRoute embeddings;
    private final Workers workers;
    private final String fingerprint;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** A passage on its way: its route for each task, and its row from each model. */
    private final class Pending {
        final String text;
        final @Nullable String language;
        final boolean embedded;
        final @Nullable Route[] routes = new Route[routings.size()];
        final float[][] rows = new float[models.size()][];

        final boolean[] readByCustom = new boolean[custom.size()];
        final float[] @Nullable [] judged = new float[custom.size()][];

        Pending(Passage passage) {
            text = passage.text();
            language = passage.language();
            embedded = embeddings != null && embeddings.reads(passage);
            for (int i = 0; i < readByCustom.length; i++) {
                readByCustom[i] = custom.get(i).reads(passage);
            }
            for (int task = 0; task < routes.length; task++) {
                routes[task] = routings.get(task).routeOf(passage);
            }
        }

        boolean needs(int model) {
            for (Route route : routes) {
                if (route != null && route.uses(model)) {
                    return true;
                }
            }
            for (int i = 0; i < readByCustom.length; i++) {
                CustomRoute.Embedded embedded = custom.get(i).embedded();
                if (readByCustom[i] && embedded != null && embedded.model() == model) {
                    return true;
                }
            }
            return embedded && requireNonNull(embeddings).model() == model;
        }

        private float @Nullable [] embedding() {
            return embedded && embeddings != null
                    ? Activations.unit(rows[embeddings.model()], embeddings.first())
                    : null;
        }

        Scores scores() {
            var probabilities = new LinkedHashMap<String, Float>();
            var signals = new ArrayList<String>();
            for (int task = 0; task < routes.length; task++) {
                Route route = routes[task];
                if (route != null && routings.get(task).follows(signals)) {
                    var measured = routings.get(task).signals();
                    Scores scores = route.score(model -> rows[model]);
                    scores.probabilities().keySet().retainAll(measured);
                    probabilities.putAll(scores.probabilities());
                    scores.signals().stream().filter(measured::contains).forEach(signals::add);
                }
            }
            addCustom(probabilities, signals);
            return new Scores(Collections.unmodifiableMap(probabilities), List.copyOf(signals), embedding());
        }

        private void addCustom(Map<String, Float> probabilities, List<String> signals) {
            var units = new float[rows.length][];
            for (int i = 0; i < readByCustom.length; i++) {
                CustomRoute route = custom.get(i);
                CustomRoute.Embedded embedded = route.embedded();
                float[] scores = judged[i];
                if (readByCustom[i] && embedded != null) {
                    int model = embedded.model();
                    if (units[model] == null) {
                        units[model] = Activations.unit(rows[model], embedded.first());
                    }
                    // An exported graph tells its width only by running.
                    CustomRoutes.requireWidth(route.signal(), embedded.map(), units[model].length);
                    scores = embedded.map().scores(units[model]);
                }
                if (scores != null) {
                    for (int label = 0; label < scores.length; label++) {
                        probabilities.put(route.names().get(label), scores[label]);
                    }
                    signals.addAll(route.rule().decide(scores, new Passage(text, language)));
                }
            }
        }
    }

    OnnxScorer(ScoringPlan plan, List<LoadedModel> models, Map<Integer, AskedScorer> askedScorers, int threads) {
        this.models = models;
        this.routings = plan.routings();
        this.custom = plan.custom();
        this.embeddings = plan.embeddings();
        this.askedScorers = askedScorers;
        this.workers = new Workers(threads);
        this.fingerprint = plan.fingerprint();
    }

    @Override
    public List<Scores> score(List<Passage> passages) {
        List<Pending> posts = passages.stream().map(Pending::new).toList();
        for (int model = 0; model < models.size(); model++) {
            run(model, posts);
        }
        askedScorers.forEach((signal, asking) -> ask(asking, signal, posts));
        var scores = new Scores[posts.size()];
        workers.forEach(
                Batches.split(IntStream.range(0, scores.length).boxed().toList(), POSTS_PER_JOB),
                job -> job.forEach(i -> scores[i] = posts.get(i).scores()));
        return Arrays.asList(scores);
    }

    @Override
    public Object inputOf(Passage passage, String signal) {
        for (int i = 0; i < custom.size(); i++) {
            CustomRoute route = custom.get(i);
            if (route.names().contains(signal)) {
                return route.embedded() == null
                        ? requireNonNull(askedScorers.get(i)).inputOf(passage.text())
                        : models.get(route.embedded().model()).tokensOf(passage.text());
            }
        }
        List<Route> routes = routings.stream()
                .filter(routing -> routing.signals().contains(signal))
                .map(routing -> routing.routeOf(passage))
                .filter(Objects::nonNull)
                .toList();
        return IntStream.range(0, models.size())
                .filter(model -> routes.stream().anyMatch(route -> route.uses(model)))
                .mapToObj(model -> models.get(model).tokensOf(passage.text()))
                .toList();
    }

    private void run(int model, List<Pending> all) {
        List<Pending> posts = all.stream().filter(post -> post.needs(model)).toList();
        float[][] rows =
                models.get(model).run(posts.stream().map(post -> post.text).toList(), workers);
        for (int i = 0; i < rows.length; i++) {
            posts.get(i).rows[model] = rows[i];
        }
    }

    private void ask(AskedScorer asking, int signal, List<Pending> all) {
        List<Pending> posts =
                all.stream().filter(post -> post.readByCustom[signal]).toList();
        if (!posts.isEmpty()) {
            var rows = asking.score(posts.stream().map(post -> post.text).toList(), workers);
            for (int i = 0; i < posts.size(); i++) {
                posts.get(i).judged[signal] = rows.get(i);
            }
        }
    }

    @Override
    public List<CustomTask> customTasks() {
        return custom.stream().map(CustomRoute::task).toList();
    }

    @Override
    public String fingerprint() {
        return fingerprint;
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            workers.close();
            models.forEach(LoadedModel::close);
            askedScorers.values().forEach(AskedScorer::close);
        }
    }
}
