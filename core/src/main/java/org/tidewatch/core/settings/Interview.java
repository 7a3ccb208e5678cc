package org.tidewatch.core.settings;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.place.CountryDefaults;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.topic.StreamRules;
import org.tidewatch.core.topic.TopicPack;

/** Makes a first settings file from a few questions. Nothing is written until all of them are answered. */
public final class Interview {
    /** {@code sendTest}: whether the recipients are to be sent a test message. */
    public record Result(Settings settings, boolean sendTest) {}

    private static final String FORCE = "force";
    private static final String SEND_TEST = "send-test";

    private final Questions questions;
    private final SettingsDraft draft;
    private final ConnectionQuestions connections;

    private Interview(Questions questions, SettingsDraft draft) {
        this.questions = questions;
        this.draft = draft;
        connections = new ConnectionQuestions(questions, draft);
    }

    /** {@code topics} are queries by name, to be counted beside the packs. */
    public static Result run(
            Path file, Map<String, String> topics, Questions questions, Map<String, String> environment) {
        Path folder = file.toAbsolutePath().resolveSibling("");
        if (Files.isDirectory(file) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new TidewatchException(file + ": name a file in a folder that exists and can be written to");
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                && !questions.confirm(FORCE, file + " exists. Replace it?", false)) {
            throw new TidewatchException("%s is left as it is. Name another file with %s, or replace it with %s."
                    .formatted(file, new Setting("config"), new Setting(FORCE)));
        }
        return new Interview(questions, new SettingsDraft(file, environment)).ask(topics);
    }

    private Result ask(Map<String, String> topics) {
        draft.add(
                "# Tidewatch's settings. A key that is left out keeps its default; docs/settings.md describes them all.");
        List<String> languages = askWhere();
        askSources(askTopics(languages, topics));
        boolean sendTest = askRecipients() && questions.confirm(SEND_TEST, "Send them a test message?", true);
        questions.requireAllUsedBut(List.of(FORCE));
        return new Result(draft.save(), sendTest);
    }

    /** Returns the languages. */
    private List<String> askWhere() {
        Optional<String> country =
                questions.ask("country", "Your country, such as AT or Austria", Questions.NONE, Interview::country);
        ZoneId own = ZoneId.systemDefault();
        ZoneId zone = questions.ask(
                "zone",
                "The zone in which days are counted",
                country.map(code -> CountryDefaults.zoneOf(code, own))
                        .orElse(own)
                        .getId(),
                Places::zone);
        List<String> languages = questions.ask(
                "languages",
                "Languages",
                String.join(", ", country.map(CountryDefaults::languagesOf).orElse(List.of("en"))),
                text -> Questions.listIn(text).stream()
                        .map(Places::language)
                        .distinct()
                        .toList());
        country.ifPresent(code -> draft.add(
                "\n# Recipients hear of episodes in this country, and of those with no place.\nplaces:\n  home: %s",
                code));
        draft.add("\n# Days are counted in this zone.\nzone: %s", YamlText.value(zone.getId()));
        draft.add(
                "\n# These get series of their own. Other languages still count in the totals.\nlanguages: %s",
                YamlText.list(languages));
        return languages;
    }

    /** Returns every topic's query. */
    private Map<String, String> askTopics(List<String> languages, Map<String, String> topics) {
        List<String> covered =
                languages.stream().filter(TopicPack.LANGUAGES::contains).toList();
        var lacking = new ArrayList<>(languages);
        lacking.removeAll(covered);
        questions.tell("Packs are ready-made topics. " + TopicPack.CAVEAT);
        if (!lacking.isEmpty()) {
            questions.tell(
                    "They have no words in " + String.join(", ", lacking) + ", so add topics of your own for that.");
        }
        List<String> ids = TopicPack.Subject.ids();
        List<String> usual = ids.stream()
                .filter(id -> !topics.containsKey(id) && (languages.isEmpty() || !covered.isEmpty()))
                .toList();
        List<TopicPack> packs =
                questions.ask("packs", "Packs, of " + String.join(", ", ids), orElse(usual, Questions.NONE), text -> {
                    List<TopicPack> chosen = Questions.listIn(text).stream()
                            .map(name -> pack(name, covered))
                            .toList();
                    var unused = TopicPack.addedTo(topics, chosen);
                    return chosen;
                });
        draft.add(
                "\n# Ready-made topics, each with its edition and the languages of its words. 'tidewatch packs NAME' prints one.");
        draft.add(
                "# %s\npacks: %s",
                TopicPack.CAVEAT,
                YamlText.list(packs.stream().map(TopicPack::name).toList()));
        draft.add(
                "\n# Your own topics, as queries by name.\n%s",
                topics.isEmpty() ? "# topics:\n#   flood: flood OR flooding" : YamlText.topics(topics));
        return TopicPack.addedTo(topics, packs);
    }

    private void askSources(Map<String, String> topics) {
        List<String> types = questions.ask(
                "sources",
                "Sources, of " + String.join(", ", SourceReader.TYPES),
                orElse(questions.impliedAmong(SourceReader.TYPES), "bluesky"),
                text -> {
                    List<String> chosen = Questions.choicesIn(text, SourceReader.TYPES);
                    if (chosen.isEmpty()) {
                        throw new TidewatchException("a monitor needs a source");
                    }
                    if (chosen.contains("x")) {
                        var unused = StreamRules.of(topics);
                    }
                    return chosen;
                });
        draft.add("\n# Where posts come from.\nsources:");
        types.forEach(type -> connections.source(type, type.equals(types.get(0))));
    }

    /** Returns whether there are any. */
    private boolean askRecipients() {
        List<String> types = questions.ask(
                "recipients",
                "Recipients of alerts, of " + String.join(", ", DeliveryReader.TYPES),
                orElse(questions.impliedAmong(DeliveryReader.TYPES), Questions.NONE),
                text -> Questions.choicesIn(text, DeliveryReader.TYPES));
        if (types.isEmpty()) {
            draft.add("\n# Alerts appear on the dashboard only. docs/alerts.md says how to be told of them.");
        } else {
            draft.add("\n# Who is told of alerts.\ndelivery:\n  recipients:");
            connections.recipients(types);
        }
        return !types.isEmpty();
    }

    /** Unless its name says otherwise, it is the newest edition in the team's languages. */
    private static TopicPack pack(String name, List<String> languages) {
        TopicPack named = TopicPack.named(name);
        return (name.contains("@") ? named : named.subject().newest())
                .in(name.contains(":") ? named.languages() : languages);
    }

    private static Optional<String> country(String answer) {
        if (answer.isEmpty() || answer.equalsIgnoreCase(Questions.NONE)) {
            return Optional.empty();
        }
        String typed = PlaceSettings.codeIn(answer).replaceFirst("^UK$", "GB");
        for (String code : Gazetteer.countryCodes()) {
            var region = new Locale.Builder().setRegion(code).build();
            if (code.equals(typed)
                    || answer.equalsIgnoreCase(region.getDisplayCountry(Locale.ENGLISH))
                    || Gazetteer.nameOf(code).filter(answer::equalsIgnoreCase).isPresent()) {
                return Optional.of(code);
            }
        }
        throw new TidewatchException(
                "'" + answer + "' is no country's ISO code or English name, such as AT or Austria");
    }

    private static String orElse(List<String> items, String otherwise) {
        return items.isEmpty() ? otherwise : String.join(", ", items);
    }
}
