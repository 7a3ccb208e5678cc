package org.tidewatch.web.themes;

import static org.tidewatch.core.access.Role.ANALYST;
import static org.tidewatch.core.access.Role.VIEWER;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.explain.Examples;
import org.tidewatch.sink.evidence.EvidenceSamples;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.sink.themes.StoredTheme;
import org.tidewatch.sink.themes.ThemeMutes;
import org.tidewatch.sink.themes.ThemeTable;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Caller;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** Themes with their example posts, and the team's mutes. */
public record ThemeRoutes(DataSets dataSets, ThemeTable themes, ThemeMutes mutes, EvidenceSamples samples, Audit audit)
        implements Feature {
    private static final String ALL = "/api/v1/themes";
    private static final String ONE = ALL + "/{id}";

    @Override
    public List<Route> routes() {
        var endpoint = new ThemesEndpoint(dataSets, themes);
        return List.of(
                Route.get(ALL, VIEWER, endpoint::list).openForDemo(),
                Route.get(ALL + "/emerging", VIEWER, endpoint::emerging).openForDemo(),
                Route.get(
                        ALL + "/muted", VIEWER, context -> context.json(Map.of("mutes", mutes.of(dataSetOf(context))))),
                Route.get(ONE, VIEWER, endpoint::detail).openForDemo(),
                Route.post(ONE + "/examples", ANALYST, context -> examples(context, endpoint.find(context))),
                Route.put(ONE + "/mute", ANALYST, this::mute),
                Route.delete(ONE + "/mute", ANALYST, this::unmute));
    }

    /** It is a POST, so that no link or prefetch can show them unasked. */
    private void examples(Context context, ThemesEndpoint.NamedTheme named) {
        String dataSet = named.stored().dataSet().id();
        StoredTheme found = named.found();
        String id = found.theme().id();
        List<Examples.Example> examples = Examples.ofTheme(samples.ofTheme(
                dataSet, found.period().topic(), found.period().bucket().start(), id));
        audit.record(context, "examples.view", "%s posts of theme %s of %s".formatted(examples.size(), id, dataSet));
        context.header("Cache-Control", "no-store").json(Map.of("examples", examples));
    }

    private void mute(Context context) {
        String dataSet = dataSetOf(context);
        String id = ThemesEndpoint.idIn(context);
        List<String> words = themes.wordsOf(dataSet, id)
                .orElseThrow(() -> new NotFoundResponse("There is no theme '" + id + "'. /api/v1/themes lists them."));
        if (mutes.mute(dataSet, id, words, Caller.of(context).name())) {
            audit.record(context, "theme.mute", "theme %s of %s".formatted(id, dataSet));
        }
        context.status(HttpStatus.NO_CONTENT);
    }

    private void unmute(Context context) {
        String dataSet = dataSetOf(context);
        String id = ThemesEndpoint.idIn(context);
        if (mutes.unmute(dataSet, id)) {
            audit.record(context, "theme.unmute", "theme %s of %s".formatted(id, dataSet));
        }
        context.status(HttpStatus.NO_CONTENT);
    }

    private String dataSetOf(Context context) {
        return new Parameters(context, "dataset").dataSet(dataSets).dataSet().id();
    }
}
