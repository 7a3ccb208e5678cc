package org.tidewatch.web.report;

import static org.tidewatch.core.access.Role.ANALYST;
import static org.tidewatch.core.access.Role.VIEWER;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.sink.AlertStore;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.correction.Corrections;
import org.tidewatch.sink.notes.BulletinTexts;
import org.tidewatch.sink.notes.BulletinTexts.Text;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.EditConflict;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** The Overview's figures, and the Bulletin. */
public record ReportRoutes(
        SeriesStore store, AlertStore alerts, BulletinTexts texts, Corrections corrections, Audit audit)
        implements Feature {
    private static final int LONGEST_PUBLISHER = 120;
    private static final int LONGEST_HELP = 600;

    record TextEdit(String publisher, String help, @Nullable JsonNode replaces) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/api/v1/overview", VIEWER, new OverviewEndpoint(store, corrections))
                        .openForDemo(),
                Route.get("/api/v1/bulletin", VIEWER, new BulletinEndpoint(store, alerts, texts, corrections))
                        .openForDemo(),
                Route.put("/api/v1/bulletin/text", ANALYST, this::saveText));
    }

    private void saveText(Context context) {
        String id = new Parameters(context, "dataset")
                .dataSet(store.dataSets())
                .dataSet()
                .id();
        TextEdit text = JsonBody.read(context, TextEdit.class);
        if (text.publisher().length() > LONGEST_PUBLISHER || text.help().length() > LONGEST_HELP) {
            throw new BadRequestResponse("'publisher' may have %s characters at most, and 'help' %s."
                    .formatted(LONGEST_PUBLISHER, LONGEST_HELP));
        }
        var wanted = new Text(text.publisher().strip(), text.help().strip());
        texts.save(
                id,
                wanted,
                stored -> EditConflict.check(
                        text.replaces(),
                        stored,
                        wanted,
                        "The publisher is now “%s”, and the help line “%s”."
                                .formatted(stored.publisher(), stored.help())));
        audit.record(context, "bulletin.edit", "the publisher and help line of " + id);
        context.status(HttpStatus.NO_CONTENT);
    }
}
