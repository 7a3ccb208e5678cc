package org.tidewatch.runtime.provenance;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.Task;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.Precision;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.sink.export.Results;

/**
 * The record of one replay. It holds no post and no id.
 *
 * @param tidewatch the version that ran it
 * @param synthetic true if any post was generated, and otherwise null
 * @param model null if posts were not scored
 * @param languageIdentifier its id; null if posts kept the language that they declared, as in release 0.1.0
 * @param wordRules their id; empty in release 0.1.0
 * @param gazetteer its fingerprint; null if no places were found
 * @param accounts how many inputs had each outcome
 */
public record Manifest(
        int format,
        String tidewatch,
        String name,
        @Nullable Boolean synthetic,
        Instant finished,
        List<Input> inputs,
        @Nullable Model model,
        @Nullable String languageIdentifier,
        String wordRules,
        @Nullable String gazetteer,
        ReplaySettings settings,
        String settingsSha256,
        Map<Outcome, Long> accounts,
        Results results) {
    /** Format 1, of release 0.1.0, differs only in how {@link Results} are digested. */
    public static final int FORMAT = 2;

    /**
     * One file, as it was stored.
     *
     * @param path {@code -} for a pipe
     * @param sha256 null if the file changed while it was read
     */
    public record Input(String path, long bytes, @Nullable String sha256) {
        public Input {
            // An upload's name need not be a valid Path here, so it is taken as a File.
            requireNonNull(
                    StringUtils.defaultIfEmpty(new File(requireNonNull(path, "path is missing")).getName(), null),
                    "path names no file");
        }

        public String name() {
            return isPiped() ? "standard input" : path;
        }

        /** Where it was, or else under the same name in the given folder. */
        public Optional<Path> find(Path folder) {
            return Stream.of(new File(path), new File(folder.toAbsolutePath().toFile(), fileName()))
                    .filter(place -> !isPiped() && place.isFile())
                    .map(File::toPath)
                    .findFirst();
        }

        String fileName() {
            return new File(path).getName();
        }

        Input withoutHash() {
            return new Input(path, bytes, null);
        }

        private boolean isPiped() {
            return path.equals(InputFiles.STANDARD_INPUT);
        }
    }

    /**
     * What scored the posts.
     *
     * @param fingerprint a hash of the weights, thresholds, precision and device
     * @param choices each task's models, by name, commit or absolute path. Release 0.1.0 left its default unnamed
     * @param signals the user's own, whole, so that no other file is needed
     * @param signalVersions theirs, by name
     */
    public record Model(
            String fingerprint,
            Map<Task, List<ModelChoice>> choices,
            Precision precision,
            Device device,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<CustomSignal> signals,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> signalVersions) {
        public Model {
            signals = List.copyOf(Objects.requireNonNullElse(signals, List.of()));
            signalVersions = Map.copyOf(Objects.requireNonNullElse(signalVersions, Map.of()));
            requireNonNull(fingerprint, "fingerprint is missing");
            choices = ModelChoice.withBundledAs(requireNonNull(choices, "choices is missing"), ModelChoice.MINILM);
            requireNonNull(precision, "precision is missing");
            requireNonNull(device, "device is missing");
        }

        public static Model of(Plan plan, ScorerSettings scoring) {
            return new Model(
                    plan.model(),
                    ModelChoice.withBundledAs(scoring.models(), ModelChoice.DEFAULT),
                    scoring.precision(),
                    scoring.device(),
                    scoring.signals(),
                    plan.custom().stream().collect(Collectors.toMap(CustomTask::name, CustomTask::version)));
        }
    }

    /** Checks what a manifest's file may get wrong. */
    public Manifest {
        wordRules = Objects.requireNonNullElse(wordRules, "");
        if (requireNonNull(inputs, "inputs is missing").isEmpty()) {
            throw new IllegalArgumentException("inputs is empty");
        }
        inputs = List.copyOf(inputs);
        requireNonNull(tidewatch, "tidewatch is missing");
        requireNonNull(settings, "settings is missing");
        accounts = Map.copyOf(requireNonNull(accounts, "accounts is missing"));
        requireNonNull(results, "results is missing");
        requireNonNull(results.totals(), "totals is missing").values().forEach(Objects::requireNonNull);
        requireNonNull(results.months(), "months is missing");
    }

    public static String thisVersion() {
        return Objects.requireNonNullElse(Manifest.class.getPackage().getImplementationVersion(), "(not packaged)");
    }
}
