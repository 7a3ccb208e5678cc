package org.tidewatch.web.topics;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.PlanLimits;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.topic.StreamRules;
import org.tidewatch.core.topic.TopicName;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.series.TopicTable;
import org.tidewatch.web.catalog.Catalog;
import org.tidewatch.web.http.Audit;
import org.tidewatch.web.http.EditConflict;
import org.tidewatch.web.http.JsonBody;
import org.tidewatch.web.http.Parameters;

/** Changes topics in the store only. The process that collects takes them up from there. */
record TopicEdits(SeriesStore store, TopicTable table, Audit audit) {
    private static final int MAX_TOPICS = 200;
    private static final int MAX_NAME = 80;
    private static final int MAX_BATCH_BYTES = 1 << 20;

    record Addition(String name, String query, @Nullable JsonNode replaces) {
        Addition {
            name = name.strip();
            checkName(name);
        }
    }

    record Additions(Map<String, String> topics) {
        Additions {
            if (topics.isEmpty()
                    || topics.size() > MAX_TOPICS
                    || topics.values().stream().anyMatch(Objects::isNull)) {
                throw new IllegalArgumentException("Give from 1 to " + MAX_TOPICS + " topics, each with a query.");
            }
            topics.keySet().forEach(TopicEdits::checkName);
        }
    }

    record Change(String name, String query, @Nullable JsonNode replaces) {
        Change {
            // Only a topic that exists can be changed, so null names no value here.
            replaces = replaces == null || replaces.isNull() ? null : replaces;
        }
    }

    static @Nullable String whyFixed(StoredDataSet stored) {
        return stored.dataSet().kind() == DataSet.Kind.REPLAY
                ? "A replay is counted once, so its topics cannot change. Replay the archive again with other topics."
                : null;
    }

    void add(Context context) {
        Addition topic = JsonBody.read(context, Addition.class);
        String query = QueryText.accepted(topic.query(), planOf(context));
        edit(context, new Parameters(context, "dataset"), "topic.add", topic.name() + " = " + query, topics -> {
            checkQuery(topic.replaces(), topic.name(), topics.get(topic.name()), query);
            if (topic.replaces() != null && query.equals(topics.get(topic.name()))) {
                return;
            }
            addNew(topic.name(), query, topics);
        });
    }

    /** One change of the plan, so that the posts that are held are counted again once, and not for each topic. */
    void addAll(Context context) {
        Map<String, String> asked =
                JsonBody.read(context, Additions.class, MAX_BATCH_BYTES).topics();
        Plan plan = planOf(context);
        var queries = new TreeMap<String, String>();
        asked.forEach((name, query) -> {
            try {
                queries.put(name, QueryText.accepted(query, plan));
            } catch (BadRequestResponse e) {
                throw new BadRequestResponse("The topic '" + name + "' is refused. " + e.getMessage());
            }
        });
        String names = String.join(", ", queries.keySet());
        edit(
                context,
                new Parameters(context, "dataset"),
                "topic.add",
                names,
                topics -> queries.forEach((name, query) -> {
                    if (!query.equals(topics.get(name))) {
                        addNew(name, query, topics);
                    }
                }));
    }

    private static void addNew(String name, String query, Map<String, String> topics) {
        if (topics.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
            throw new ConflictResponse("There is already a topic named '" + name + "'.");
        }
        if (topics.size() >= MAX_TOPICS) {
            throw new ConflictResponse("There may be at most " + MAX_TOPICS + " topics. Remove one first.");
        }
        topics.put(name, query);
    }

    void change(Context context) {
        Change topic = JsonBody.read(context, Change.class);
        String query = QueryText.accepted(topic.query(), planOf(context));
        edit(context, new Parameters(context, "dataset"), "topic.change", topic.name() + " = " + query, topics -> {
            checkQuery(topic.replaces(), topic.name(), topics.get(topic.name()), query);
            requireTopic(topic.name(), topics);
            topics.put(topic.name(), query);
        });
    }

    void remove(Context context) {
        JsonNode replaces = EditConflict.replacesIn(context);
        var parameters = new Parameters(context, "dataset", "name");
        String name = parameters.single("name").orElseThrow(() -> new BadRequestResponse("'name' is required."));
        edit(context, parameters, "topic.remove", name, topics -> {
            checkQuery(replaces, name, topics.get(name), null);
            if (replaces == null) {
                requireTopic(name, topics);
            }
            topics.remove(name);
        });
    }

    private void edit(
            Context context, Parameters parameters, String action, String subject, Consumer<Map<String, String>> edit) {
        StoredDataSet stored = parameters.dataSet(store.dataSets());
        String fixed = whyFixed(stored);
        if (fixed != null) {
            throw new ConflictResponse(fixed);
        }
        Plan plan = new Catalog(store, stored).current();
        table.edit(stored.dataSet().id(), edit.andThen(topics -> check(plan.withTopics(topics))));
        audit.record(context, action, stored.dataSet().id() + ": " + subject);
        context.status(HttpStatus.NO_CONTENT);
    }

    private static void checkName(String name) {
        TopicName.problemWith(name).ifPresent(problem -> {
            throw new IllegalArgumentException("The name will not do: " + problem + ".");
        });
        if (name.length() > MAX_NAME) {
            throw new IllegalArgumentException("A name may have at most " + MAX_NAME + " characters.");
        }
    }

    private Plan planOf(Context context) {
        return new Catalog(store, new Parameters(context, "dataset").dataSet(store.dataSets())).current();
    }

    private static void check(Plan changed) {
        try {
            PlanLimits.require(changed);
        } catch (PlanLimits.Exceeded e) {
            throw new ConflictResponse(String.valueOf(e.getMessage()));
        }
        if (changed.sources().containsValue(Reach.TOPICS)) {
            checkForX(changed.topics());
        }
    }

    /** One topic that X cannot be asked for would stop that source altogether. */
    private static void checkForX(Map<String, String> topics) {
        try {
            StreamRules.of(topics);
        } catch (TidewatchException e) {
            throw new BadRequestResponse("That would stop collection from X: " + e.getMessage() + ".");
        }
    }

    private static void checkQuery(
            @Nullable JsonNode replaces, String name, @Nullable String present, @Nullable String wanted) {
        EditConflict.check(
                replaces,
                present,
                wanted,
                present == null
                        ? "The topic '" + name + "' has been removed."
                        : "The topic '" + name + "' has another query. It is now: " + present);
    }

    private static void requireTopic(String name, Map<String, String> topics) {
        if (!topics.containsKey(name)) {
            throw new NotFoundResponse("There is no topic '" + name + "'. It may just have been removed.");
        }
    }
}
