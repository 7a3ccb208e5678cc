package org.tidewatch.web.report;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.tidewatch.core.access.Role;
import org.tidewatch.core.signal.Task;
import org.tidewatch.sink.notes.HiddenTasks;
import org.tidewatch.sink.series.DataSets;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.Feature;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;
import org.tidewatch.web.http.Route;

/** The team's choice of the tasks that a data set's Overview shows. */
public record OverviewTaskRoutes(DataSets dataSets, HiddenTasks tasks, Audit audit) implements Feature {
    private static final String PATH = "/api/v1/overview/tasks";

    record Choice(List<String> hidden) {}

    record Change(List<String> hide, List<String> show) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get(PATH, Role.VIEWER, context -> context.json(new Choice(tasks.of(idIn(context)))))
                        .openForDemo(),
                Route.post(PATH, Role.ANALYST, this::change));
    }

    private void change(Context context) {
        String id = idIn(context);
        Change change = JsonBody.read(context, Change.class);
        var known = new TreeSet<String>();
        Stream.of(Task.values()).forEach(task -> known.add(task.id()));
        dataSets.plansOf(id).forEach(plan -> plan.custom().forEach(task -> known.add(task.name())));
        if (!Stream.concat(change.hide().stream(), change.show().stream())
                .allMatch(task -> task != null && known.contains(task))) {
            throw new BadRequestResponse("'hide' and 'show' may name these tasks: " + String.join(", ", known) + ".");
        }
        tasks.change(id, change.hide(), change.show());
        audit.record(context, "overview.edit", "the tasks on the Overview of " + id);
        context.status(HttpStatus.NO_CONTENT);
    }

    private String idIn(Context context) {
        return new Parameters(context, "dataset").dataSet(dataSets).dataSet().id();
    }
}
