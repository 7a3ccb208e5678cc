package org.tidewatch.web;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.correction.Corrections;
import org.tidewatch.sink.export.Exports;
import org.tidewatch.web.collection.CollectionRoutes;
import org.tidewatch.web.data.DataSetRoutes;
import org.tidewatch.web.data.ExportRoutes;
import org.tidewatch.web.data.ReplayDefaults;
import org.tidewatch.web.data.ReplayRoutes;
import org.tidewatch.web.data.Submissions;
import org.tidewatch.web.data.UploadRoutes;
import org.tidewatch.web.data.Uploads;
import org.tidewatch.web.data.WorkRoutes;
import org.tidewatch.web.deliveries.DeliveryRoutes;
import org.tidewatch.web.episodes.ChecklistRoutes;
import org.tidewatch.web.episodes.EpisodeRoutes;
import org.tidewatch.web.episodes.VerdictRoutes;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.map.MapRoutes;
import org.tidewatch.web.notes.NoteRoutes;
import org.tidewatch.web.outcomes.OutcomeRoutes;
import org.tidewatch.web.outcomes.OutcomeUploadRoutes;
import org.tidewatch.web.report.OverviewTaskRoutes;
import org.tidewatch.web.report.ReportRoutes;
import org.tidewatch.web.reporting.ReportingRoutes;
import org.tidewatch.web.series.ExpectedRoutes;
import org.tidewatch.web.series.SeriesRoutes;
import org.tidewatch.web.signals.SignalRoutes;
import org.tidewatch.web.themes.ThemeRoutes;
import org.tidewatch.web.topics.TopicRoutes;
import org.tidewatch.web.topics.TopicSheetRoutes;
import org.tidewatch.web.validation.LabelTableRoutes;
import org.tidewatch.web.validation.ValidationRoutes;

/**
 * The features that serve the store's data, each with the parts of the store that it uses. {@link WebServer} adds those
 * that are about itself.
 */
final class RouteTable {
    private RouteTable() {}

    static List<Feature> features(Store store, @Nullable WorkQueue work, ReplayDefaults replays) {
        var audit = new Audit(store.audit());
        var corrections = new Corrections(store);
        var features = new ArrayList<Feature>();
        features.add(new SeriesRoutes(store, store.alerts(), corrections));
        features.add(new CollectionRoutes(store));
        features.add(new EpisodeRoutes(store.dataSets(), store, store.samples(), audit));
        features.add(new ChecklistRoutes(store.checklists(), audit));
        features.add(new VerdictRoutes(store.dataSets(), store.triage()));
        features.add(new ThemeRoutes(store.dataSets(), store.themes(), store.themeMutes(), store.samples(), audit));
        features.add(new DeliveryRoutes(store.dataSets(), store.deliveries(), store.outbox(), audit));
        features.add(new ExpectedRoutes(store, store.alerts()));
        features.add(new MapRoutes(store));
        features.add(new ReportingRoutes(store, store.reportingEvidence(), store.evidenceScan(), corrections));
        features.add(new NoteRoutes(store.dataSets(), store.notes(), audit));
        features.add(new ReportRoutes(store, store, store.bulletinTexts(), corrections, audit));
        features.add(new OverviewTaskRoutes(store.dataSets(), store.hiddenTasks(), audit));
        features.add(new TopicRoutes(store, store.topics(), store.evidenceScan(), audit));
        features.add(new ValidationRoutes(store, store, store.evidenceScan(), audit));
        features.add(new ExportRoutes(store.dataSets(), (stored, by) -> new Exports(store, stored, by)));
        features.add(new OutcomeRoutes(store.outcomes(), store, audit));
        if (work != null) {
            var uploads = new Uploads(work);
            var submissions = new Submissions(work, audit);
            features.add(new ReplayRoutes(store.dataSets(), store.categories(), uploads, submissions, replays));
            features.add(new DataSetRoutes(store.dataSets(), uploads, submissions, audit));
            features.add(new UploadRoutes(uploads, audit));
            features.add(new OutcomeUploadRoutes(uploads, new Submissions(work, audit)));
            features.add(
                    new LabelTableRoutes(store, store.labelTables(), uploads, new Submissions(work, audit), audit));
            features.add(new TopicSheetRoutes(uploads, submissions));
            features.add(new WorkRoutes(work, audit));
            features.add(new SignalRoutes(store.dataSets(), store, submissions, audit));
        }
        return features;
    }
}
