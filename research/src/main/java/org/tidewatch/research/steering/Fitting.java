package org.tidewatch.research.steering;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Digests;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.research.BundledLists;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.scorer.files.ResultCache;
import org.tidewatch.scorer.steering.LanguageModel;

/** Makes the attribute model of each aim. A layer is fitted on first use, checked for harm, and then kept. */
public final class Fitting {
    /** Changes with the way in which layers are fitted or checked. */
    private static final String RECIPE = "1";

    /** A signal that counts fewer reference texts, or all but so few, is fitted on its highest or lowest scores. */
    private static final double LEAST_SHARE = 0.025;

    private final LanguageModel model;
    private final Reading reading;
    private final List<String> written;
    private final ResultCache cache;
    private final ProgressListener progress;
    private final String referenceId;

    private @Nullable Reference reference;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Reference(float[][] states, List<Scores> scores) {}

    /** The scorer has the bundled model, and the signal files of the aims. */
    public Fitting(LanguageModel model, Scorer scorer, ResultCache cache, ProgressListener progress) {
        this(model, scorer, BundledLists.linesOf(Fitting.class, "written.txt"), cache, progress);
    }

    Fitting(LanguageModel model, Scorer scorer, List<String> written, ResultCache cache, ProgressListener progress) {
        this.model = model;
        this.reading = new Reading(scorer);
        this.written = written;
        this.cache = cache;
        this.progress = progress;
        referenceId = Digests.shortId(RECIPE, model.fingerprint(), String.join("\n", written));
    }

    /** A bag of words is taken as it is: {@link Steering#run} has checked it. */
    public AttributeModel modelOf(Aim aim) {
        if (aim.subject() instanceof Subject.Words bag) {
            return WordBag.of(aim, bag.words(), model, progress);
        }
        if (aim.subject() instanceof Subject.Table table) {
            var examples = TableExamples.of(aim, table, progress);
            return recall(aim, examples.toString(), () -> fit(aim, examples));
        }
        String signal = aim.subject().name();
        String version = reading.scorer().customTasks().stream()
                .filter(task -> task.owns(signal))
                .map(CustomTask::version)
                .findFirst()
                .orElse("");
        return recall(aim, signal + " " + version, () -> fit(aim, signal, !version.isEmpty()));
    }

    /** The direction is part of the name, since a layer may be harmless in one direction only. */
    private AttributeModel recall(Aim aim, String subject, Supplier<StateLayer> work) {
        String id = Digests.shortId(referenceId, reading.scorer().fingerprint(), subject, String.valueOf(aim.toward()));
        return AttributeModel.of(aim, cache.recall("steering-layer-" + id, StateLayer.class, work));
    }

    private StateLayer fit(Aim aim, TableExamples examples) {
        Harm.refuseExamples(aim, reading.whole(aim.toward() ? examples.with() : examples.without()));
        List<String> texts = Stream.concat(examples.with().stream(), examples.without().stream())
                .toList();
        progress.note("Fitting " + aim.subject().name() + " on " + texts.size() + " of its texts, once.");
        var has = new boolean[texts.size()];
        Arrays.fill(has, 0, examples.with().size(), true);
        StateLayer layer = StateLayer.fit(ReferenceTexts.statesOf(texts, model, progress), has);
        Harm.refuseLayer(aim, layer.logitsOf(reference().states()), reference().scores());
        return layer;
    }

    private StateLayer fit(Aim aim, String signal, boolean custom) {
        List<Scores> scores = reference().scores();
        double[] values = scores.stream()
                .mapToDouble(text -> Objects.requireNonNullElse(text.scoreOf(signal), -Float.MAX_VALUE))
                .toArray();
        StateLayer layer = StateLayer.fit(reference().states(), classesOf(aim, scores, values));
        if (custom) {
            Harm.refusePreference(aim, values, scores);
            Harm.refuseLayer(aim, layer.logitsOf(reference().states()), scores);
        }
        return layer;
    }

    private boolean[] classesOf(Aim aim, List<Scores> scores, double[] values) {
        String signal = aim.subject().name();
        int size = values.length;
        int counted = (int)
                scores.stream().filter(text -> text.signals().contains(signal)).count();
        int least = (int) Math.ceil(LEAST_SHARE * size);
        int wanted = Math.max(least, Math.min(size - least, counted));
        double highestWithout = Arrays.stream(values).sorted().toArray()[size - wanted - 1];
        var has = new boolean[size];
        for (int i = 0; i < size; i++) {
            has[i] = wanted == counted ? scores.get(i).signals().contains(signal) : values[i] > highestWithout;
        }
        if (IntStream.range(0, size).noneMatch(i -> has[i])) {
            throw new SettingFault(
                    aim.setting(),
                    aim + ": it tells none of the reference texts apart. Give a labelled table instead.");
        }
        if (wanted != counted) {
            progress.note(
                    "%s counts %d of the %d reference texts, so it may steer weakly. A labelled table steers better."
                            .formatted(signal, counted, size));
        }
        return has;
    }

    private Reference reference() {
        if (reference == null) {
            ReferenceTexts texts = cache.recall("steering-texts-" + referenceId, ReferenceTexts.class, () -> {
                progress.note("Reading the reference texts with " + model.name() + ", once.");
                return ReferenceTexts.of(written, model, progress);
            });
            reference = new Reference(texts.states(), reading.whole(texts.texts()));
        }
        return reference;
    }
}
