package org.tidewatch.web.episodes;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.explain.Examples;
import org.tidewatch.core.explain.Examples.Example;
import org.tidewatch.core.explain.Explanation;
import org.tidewatch.core.explain.SampledPost;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.sink.alerts.Explanations;
import org.tidewatch.sink.evidence.EvidenceSamples;
import org.tidewatch.sink.evidence.EvidenceSamples.Selection;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.JsonBody;

/** Masked posts from an episode's peak. It is a POST, so that no link or prefetch can show them unasked. */
record ExamplesEndpoint(Explanations explanations, EvidenceSamples samples, Audit audit, EpisodesEndpoint episodes)
        implements Handler {
    private static final int LEAST_SAMPLE = 4_000;

    /** Only a term of the explanation will do, so that nobody can search for a person. */
    record Request(@Nullable String term) {}

    enum PickedBy {
        /** The posts have the peak's signal. */
        SIGNAL,
        /** They are in the theme that emerged. */
        THEME,
        /** They use a word, hashtag or link that rose. */
        TERMS,
        /** They are in the topic, and nothing more. */
        TOPIC
    }

    record Answer(PickedBy pickedBy, List<Example> examples) {}

    @Override
    public void handle(Context context) {
        EpisodesEndpoint.NamedEpisode named = episodes.find(context);
        Episode episode = named.episode();
        String term = JsonBody.read(context, Request.class).term();
        Explanation explanation = explanations.of(episode);
        Set<String> risen = Stream.of(explanation.words(), explanation.hashtags(), explanation.links())
                .flatMap(List::stream)
                .map(Explanation.Term::term)
                .collect(Collectors.toSet());
        if (term != null && !risen.contains(term)) {
            throw new BadRequestResponse("'term' must be one of the explanation's words, hashtags or links.");
        }
        Answer answer = pick(episode, term == null ? risen : Set.of(term), term != null);
        audit.record(context, "examples.view", answer.examples().size() + " posts of " + named.subject());
        context.header("Cache-Control", "no-store").json(answer);
    }

    private Answer pick(Episode episode, Set<String> terms, boolean askedFor) {
        Selection peak = Selection.of(episode, Explanation.Peak.subjectOf(episode));
        if (ThemeAlerts.themeIn(peak.signal()).isPresent() && !askedFor) {
            return new Answer(PickedBy.THEME, Examples.ofTheme(samples.posts(peak, LEAST_SAMPLE)));
        }
        if (Examples.mayBePickedBy(peak.signal()) && !askedFor) {
            return new Answer(PickedBy.SIGNAL, Examples.from(samples.posts(peak, LEAST_SAMPLE), Set.of()));
        }
        List<SampledPost> sample = samples.posts(peak.withAnySignal(), LEAST_SAMPLE);
        List<Example> using = terms.isEmpty() ? List.of() : Examples.from(sample, terms);
        return askedFor || !using.isEmpty()
                ? new Answer(PickedBy.TERMS, using)
                : new Answer(PickedBy.TOPIC, Examples.from(sample, Set.of()));
    }
}
