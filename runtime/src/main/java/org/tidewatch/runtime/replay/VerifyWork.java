package org.tidewatch.runtime.replay;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.core.work.ScoringChoices;
import org.tidewatch.core.work.VerifyRequest;
import org.tidewatch.core.work.VerifyResult;
import org.tidewatch.runtime.pipeline.Replay;
import org.tidewatch.runtime.provenance.Differences;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.runtime.provenance.ManifestJson;
import org.tidewatch.runtime.provenance.Misreadings;
import org.tidewatch.runtime.work.WorkContext;
import org.tidewatch.scorer.ScorerSettings;

/** Carries out a {@link VerifyRequest}. */
public final class VerifyWork {
    private VerifyWork() {}

    public static VerifyResult run(VerifyRequest request, WorkContext context) {
        Manifest recorded = ManifestJson.parse(request.manifest());
        List<PostFile> files = request.files().isEmpty()
                ? inputsOf(recorded, context.services().folder().scratch()).stream()
                        .map(PostFile::at)
                        .toList()
                : request.files();
        context.services().startEngines();
        Replay replay = Replay.of(
                "Verification " + context.id() + " of " + recorded.name(),
                recorded.settings(),
                scoringOf(request, recorded.model(), context.cores()),
                new InputFiles(files),
                null);
        Manifest now;
        try {
            now = (recorded.languageIdentifier() == null ? replay.withDeclaredLanguages() : replay)
                    .withWordRules(WordRules.withId(recorded.wordRules()))
                    .findingThemes(recorded.results().themesSha256() != null)
                    .runAndDiscard(context.services(), new ReplayReport(context, List.of()), recorded.format());
        } catch (TidewatchException e) {
            throw Misreadings.explaining(e, recorded);
        }
        return new VerifyResult(
                recorded.tidewatch(),
                now.tidewatch(),
                Differences.between(recorded, now),
                Misreadings.between(
                        recorded,
                        now,
                        files.stream().map(file -> Path.of(file.path())).toList()),
                now.results().equals(recorded.results()));
    }

    /** A manifest's files, where they were or else in the given folder. It fails if any is missing. */
    public static List<Path> inputsOf(Manifest recorded, Path beside) {
        var found = new ArrayList<Path>();
        var missing = new ArrayList<String>();
        recorded.inputs()
                .forEach(input -> input.find(beside).ifPresentOrElse(found::add, () -> missing.add(input.name())));
        if (!missing.isEmpty()) {
            throw new TidewatchException("Inputs are missing: " + String.join(", ", missing)
                    + ". Name all of the files or their folder after the manifest, or - for standard input.");
        }
        return found;
    }

    private static @Nullable ScorerSettings scoringOf(
            VerifyRequest request, Manifest.@Nullable Model model, int cores) {
        if (model == null) {
            return null;
        }
        var recorded = new ScorerSettings(
                model.choices(), model.precision(), model.device(), ScoringChoices.USUAL.threads(), model.signals());
        return Choices.settingsOf(request.scoring() != null ? request.scoring() : Choices.of(recorded), cores);
    }
}
