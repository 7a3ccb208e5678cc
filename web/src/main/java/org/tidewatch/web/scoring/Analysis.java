package org.tidewatch.web.scoring;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.http.BadRequestResponse;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.web.http.ApiJson;
import org.tidewatch.web.http.GoogleError;

/** One checked {@code comments:analyze} request: the passages that it needs scored, and the answer from their scores. */
final class Analysis {
    private static final Map<String, String> SIGNALS = Map.of(
            "TOXICITY", "toxicity.toxic",
            "INSULT", "toxicity.insult",
            "PROFANITY", "toxicity.obscene",
            "THREAT", "toxicity.threat",
            "IDENTITY_ATTACK", "toxicity.identity_attack");
    /** Perspective's other attributes. No signal means the same, so they get no score and fail no other. */
    private static final Set<String> UNSERVED = Set.of(
            "SEVERE_TOXICITY",
            "SEXUALLY_EXPLICIT",
            "FLIRTATION",
            "ATTACK_ON_AUTHOR",
            "ATTACK_ON_COMMENTER",
            "INCOHERENT",
            "INFLAMMATORY",
            "LIKELY_TO_REJECT",
            "OBSCENE",
            "SPAM",
            "UNSUBSTANTIAL",
            "AFFINITY",
            "COMPASSION",
            "CURIOSITY",
            "NUANCE",
            "PERSONAL_STORY",
            "REASONING",
            "RESPECT");

    private static final List<String> UNDETERMINED = List.of(LanguageTags.UNDETERMINED);

    /** In UTF-16 units. */
    private record Span(int begin, int end) {}

    private final AnalyzeRequest request;
    private final String text;
    private final String detected;
    /** The detected one, and then the others that the request declares. The model must cover them all. */
    private final List<String> languages;

    private final List<Span> sentences;
    private final List<String> unsupported;

    Analysis(AnalyzeRequest request) {
        this.request = request;
        text = request.text();
        List<String> declared = request.declaredLanguages();
        detected =
                LanguageTags.orUndetermined(RequestLanguage.passageOf(text, declared.isEmpty() ? null : declared.get(0))
                        .language());
        languages =
                Stream.concat(Stream.of(detected), declared.stream()).distinct().toList();
        sentences = request.wantsSentences() ? sentencesOf(text) : List.of();
        unsupported = request.attributes().keySet().stream()
                .filter(attribute -> signalOf(attribute) == null)
                .toList();
        if (!request.dropsUnsupported()) {
            requireKnownAndOneServed();
        }
    }

    private void requireKnownAndOneServed() {
        for (String attribute : unsupported) {
            if (!UNSERVED.contains(plainName(attribute))) {
                throw new BadRequestResponse("Unknown requested attribute: " + attribute);
            }
        }
        if (unsupported.size() == request.attributes().size()) {
            throw new BadRequestResponse("Tidewatch has no score for %s. It serves %s."
                    .formatted(String.join(", ", unsupported), String.join(", ", new TreeSet<>(SIGNALS.keySet()))));
        }
    }

    /** The whole text in each language, which shows whether the model covers it, and then each sentence. */
    List<Passage> passages() {
        var passages = new ArrayList<Passage>();
        languages.forEach(language -> passages.add(passage(text, language)));
        sentences.forEach(span -> passages.add(passage(text.substring(span.begin(), span.end()), detected)));
        return passages;
    }

    ObjectNode answer(List<Scores> scores) {
        ObjectNode answer = ApiJson.MAPPER.createObjectNode();
        request.attributes().forEach((attribute, wanted) -> {
            String signal = signalOf(attribute);
            if (signal != null && isScored(attribute, signal, scores)) {
                ObjectNode found = scoresOf(signal, Objects.requireNonNullElse(wanted.scoreThreshold(), 0.0), scores);
                if (!found.isEmpty()) {
                    answer.withObjectProperty("attributeScores").set(attribute, found);
                }
            }
        });
        answer.putPOJO("languages", request.declaredLanguages().isEmpty() ? languages : request.declaredLanguages())
                .putPOJO("detectedLanguages", List.of(detected));
        if (!unsupported.isEmpty()) {
            // Or their absence would read as a score below the threshold.
            answer.putPOJO("unsupportedAttributes", unsupported);
        }
        return request.clientToken() == null ? answer : answer.put("clientToken", request.clientToken());
    }

    private boolean isScored(String attribute, String signal, List<Scores> scores) {
        var lacking = new ArrayList<String>();
        for (int i = 0; i < languages.size(); i++) {
            if (!scores.get(i).probabilities().containsKey(signal)) {
                lacking.add(languages.get(i));
            }
        }
        if (lacking.isEmpty() || request.dropsUnsupported()) {
            return lacking.isEmpty();
        }
        if (lacking.equals(UNDETERMINED)) {
            throw new BadRequestResponse("The model gives no " + attribute + " score for this comment.");
        }
        throw new GoogleError(
                        "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
                        "Attribute %s does not support request languages: %s"
                                .formatted(attribute, String.join(", ", lacking)))
                .with(
                        "languageNotSupportedByAttributeError",
                        Map.of("detectedLanguages", lacking, "attribute", attribute));
    }

    private ObjectNode scoresOf(String signal, double threshold, List<Scores> scores) {
        ObjectNode found = ApiJson.MAPPER.createObjectNode();
        List<Span> spans = sentences.isEmpty() ? List.of(new Span(0, text.length())) : sentences;
        int first = sentences.isEmpty() ? 0 : languages.size();
        for (int i = 0; i < spans.size(); i++) {
            ObjectNode score = scoreOf(scores.get(first + i), signal, threshold);
            if (score != null) {
                found.withArrayProperty("spanScores")
                        .addObject()
                        .put("begin", spans.get(i).begin())
                        .put("end", spans.get(i).end())
                        .set("score", score);
            }
        }
        ObjectNode summary = scoreOf(scores.get(0), signal, threshold);
        return summary == null ? found : found.set("summaryScore", summary);
    }

    private static @Nullable ObjectNode scoreOf(Scores scores, String signal, double threshold) {
        Float value = scores.probabilities().get(signal);
        return value == null || value < (float) threshold
                ? null
                : ApiJson.MAPPER.createObjectNode().put("value", value).put("type", "PROBABILITY");
    }

    private static Passage passage(String text, String language) {
        return new Passage(text, UNDETERMINED.contains(language) ? null : language);
    }

    private static @Nullable String signalOf(String attribute) {
        return SIGNALS.get(plainName(attribute));
    }

    private static String plainName(String attribute) {
        return attribute.replaceFirst("_EXPERIMENTAL$", "");
    }

    private static List<Span> sentencesOf(String text) {
        BreakIterator breaks = BreakIterator.getSentenceInstance(Locale.ROOT);
        breaks.setText(text);
        var spans = new ArrayList<Span>();
        for (int begin = breaks.first(), end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
            spans.add(new Span(begin, end));
            begin = end;
        }
        return spans;
    }
}
