package org.tidewatch.app.cli.research.steering;

import static org.tidewatch.research.steering.SteeringSettings.STRESS;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.EncodingOption;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.Setting;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.table.WordList;
import org.tidewatch.ingest.table.TextFiles;
import org.tidewatch.ingest.table.TextTableFile;
import org.tidewatch.ingest.table.WordFile;
import org.tidewatch.research.Checks;
import org.tidewatch.research.labels.LabelledFile;
import org.tidewatch.research.steering.Aim;
import org.tidewatch.research.steering.Subject;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.SignalFile;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What to steer toward and away from, and how its files are read. */
final class AimOptions {
    private static final String WORDS = "words:";
    private static final Pattern STRENGTH =
            Pattern.compile("(?s)(.+):([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)");

    @Option(
            names = "--toward",
            paramLabel = "ATTRIBUTE",
            description = "A signal such as emotion.fear, a signal file, a labelled table as FILE#LABEL, a .txt file"
                    + " of words, or words:flood,river. Add :2 for twice the strength. Repeatable.")
    private List<String> toward = new ArrayList<>();

    @Option(names = "--away-from", paramLabel = "ATTRIBUTE", description = "The same, in the other direction.")
    private List<String> awayFrom = new ArrayList<>();

    @Option(
            names = "--stress",
            paramLabel = "SIGNAL",
            description = "Keeps only texts that meet the first attribute while this signal, or signal file, says"
                    + " the opposite.")
    private @Nullable String stress;

    @Option(names = "--signal", paramLabel = "FILE", description = "Lets a file's signals be named as name.label.")
    private List<Path> signalFiles = new ArrayList<>();

    @Option(names = "--text-column", paramLabel = "NAME", description = "A table's column of texts.")
    private @Nullable String textColumn;

    @Option(
            names = "--label-column",
            paramLabel = "NAME",
            split = ",",
            description = "Its column of labels, or a 0/1 column for each label.")
    private List<String> labelColumns = new ArrayList<>();

    @Mixin
    EncodingOption encoding;

    private final List<Path> filesRead = new ArrayList<>();

    List<Aim> aims() {
        return Stream.concat(
                        toward.stream().map(spelled -> aimOf(spelled, true)),
                        awayFrom.stream().map(spelled -> aimOf(spelled, false)))
                .toList();
    }

    Subject.@Nullable Signal stress() {
        if (stress == null) {
            return null;
        }
        if (subjectOf(stress, STRESS) instanceof Subject.Signal signal) {
            return signal;
        }
        throw new InvalidRequest(STRESS, STRESS + " takes a signal or a signal file");
    }

    /** Once the aims have been asked for. */
    List<Path> files() {
        return Stream.concat(signalFiles.stream(), filesRead.stream()).toList();
    }

    private Aim aimOf(String spelled, boolean isToward) {
        Matcher strength = STRENGTH.matcher(spelled);
        boolean given = strength.matches() && !spelled.equals(WORDS + strength.group(2));
        Subject subject = subjectOf(given ? strength.group(1) : spelled, Aim.settingOf(isToward));
        return new Aim(subject, isToward, given ? Double.parseDouble(strength.group(2)) : 1);
    }

    private Subject subjectOf(String spelled, Setting setting) {
        if (spelled.startsWith(WORDS)) {
            List<String> words = WordList.betweenCommas(spelled.substring(WORDS.length()), setting.toString());
            Checks.require(!words.isEmpty(), setting, setting + " " + WORDS + " needs words after the colon");
            return new Subject.Words(spelled, WordList.distinct(words));
        }
        String name = spelled.strip().toLowerCase(Locale.ROOT);
        Optional<CustomSignal> own = signalFiles.stream()
                .map(SignalFile::read)
                .filter(signal -> name.startsWith(signal.name() + "."))
                .findFirst();
        String file = new File(spelled).exists() ? spelled : StringUtils.substringBeforeLast(spelled, "#");
        if (Measures.isBuiltIn(name) || !new File(file).exists()) {
            return new Subject.Signal(own.isPresent() || Measures.isBuiltIn(name) ? name : spelled, own.orElse(null));
        }
        return subjectIn(Path.of(file), file.equals(spelled) ? null : spelled.substring(file.length() + 1), setting);
    }

    private Subject subjectIn(Path file, @Nullable String label, Setting setting) {
        filesRead.add(file);
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
            CustomSignal signal = SignalFile.read(file);
            List<String> named = signal.signals().stream()
                    .filter(each -> label == null || each.equals(signal.name() + "." + label) || each.equals(label))
                    .toList();
            Checks.require(
                    named.size() == 1,
                    setting,
                    "%s %s: name one of its signals after a #: %s"
                            .formatted(setting, file, String.join(", ", signal.signals())));
            return new Subject.Signal(named.get(0), signal);
        }
        if (label == null && TextFiles.holdsTexts(file)) {
            return new Subject.Words(
                    file.toString(), WordList.distinct(new WordFile(file, encoding.charset()).words()));
        }
        var table = new LabelledFile(new TextTableFile(file, textColumn, encoding.charset()), labelColumns, null, null);
        return new Subject.Table(label == null ? file.toString() : file + "#" + label, table, label);
    }
}
