package org.tidewatch.stream.job;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.Types;
import org.tidewatch.core.Json;
import org.tidewatch.core.count.Collected;
import org.tidewatch.core.count.OpenBucket;
import org.tidewatch.core.count.SourceScope;

/** The scopes that open buckets name. Every subtask restores all of them, since buckets move when the job is rescaled. */
final class KnownScopes {
    private final ListState<String> saved;
    private final Map<String, SourceScope> byId = new HashMap<>();
    private byte[] lastSeries = {};
    private String lastScope = "";
    private List<String> lastTopics = List.of();

    KnownScopes(OperatorStateStore store) throws Exception {
        saved = store.getUnionListState(new ListStateDescriptor<>("scopes", Types.STRING));
        for (String json : saved.get()) {
            SourceScope scope = Json.read(json, SourceScope.class);
            byId.put(scope.id(), scope);
        }
        saved.update(byId.values().stream().map(Json::text).toList());
    }

    /** It grows as scopes become known. */
    Map<String, SourceScope> byId() {
        return byId;
    }

    /** Adds the time to the bucket, and remembers its scope. */
    OpenBucket cover(OpenBucket bucket, BucketChange.Time time) throws Exception {
        if (!Arrays.equals(time.series(), lastSeries)) {
            Collected collected = Json.read(time.series(), Collected.class);
            lastSeries = time.series();
            lastScope = collected.scope().id();
            lastTopics = collected.topics();
            if (byId.putIfAbsent(lastScope, collected.scope()) == null) {
                saved.add(Json.text(collected.scope()));
            }
        }
        return bucket.covering(lastScope, lastTopics, time.span());
    }
}
