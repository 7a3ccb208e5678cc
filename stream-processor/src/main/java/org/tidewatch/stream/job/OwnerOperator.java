package org.tidewatch.stream.job;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.tidewatch.core.Json;
import org.tidewatch.core.Records;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Withdrawal;

/** Remembers which posts each owner has, and turns the owner's deletion or withdrawal into one for each, whichever comes first. */
final class OwnerOperator extends TimedOperator<Ownership, EncodedInput> {
    private static final long serialVersionUID = 1L;
    private static final long DAY = Duration.ofDays(1).toMillis();

    public record Times(long own, long arrival) {}

    private final JobSpec spec;
    private transient MapState<String, Times> posts;

    private transient ValueState<Ownership> deletion;
    /** As JSON, at most one of each kind. */
    private transient ListState<String> withdrawals;

    OwnerOperator(JobSpec spec) {
        this.spec = spec;
    }

    @Override
    public void open() throws Exception {
        super.open();
        posts = getPartitionedState(new MapStateDescriptor<>("posts", String.class, Times.class));
        deletion = getPartitionedState(new ValueStateDescriptor<>("deletion", Ownership.class));
        withdrawals = getPartitionedState(new ListStateDescriptor<>("withdrawals", String.class));
    }

    @Override
    protected boolean gather(Ownership ownership) throws Exception {
        Ownership deleted = deletion.value();
        if (ownership.withdrawal() != null) {
            note(Json.read(ownership.withdrawal(), Withdrawal.class));
        } else if (ownership.post() == null) {
            if (deleted == null || deleted.time() <= ownership.time()) {
                deletion.update(ownership);
            }
            for (var owned = posts.iterator(); owned.hasNext(); ) {
                var post = owned.next();
                if (post.getValue().own() <= ownership.time()) {
                    delete(
                            post.getKey(),
                            Math.max(ownership.arrival(), post.getValue().arrival()));
                    owned.remove();
                }
            }
        } else if (deleted != null && ownership.time() <= deleted.time()) {
            delete(ownership.post(), Math.max(ownership.arrival(), deleted.arrival()));
        } else {
            var times = new Times(ownership.time(), ownership.arrival());
            posts.put(ownership.post(), times);
            for (Withdrawal withdrawal : withdrawals()) {
                withdraw(withdrawal, ownership.post(), times);
            }
        }
        if (!spec.bounded()) {
            // Once a day for each owner, at a time of its own, rather than once for each post.
            long due = spec.schedule().forgetTime(ownership.arrival());
            wakeAt(due + Math.floorMod(ownership.owner().hashCode() - due, DAY));
        }
        return false;
    }

    @Override
    protected void flush(long clock) {}

    @Override
    protected void wake(long time) throws Exception {
        for (var times = posts.values().iterator(); times.hasNext(); ) {
            if (spec.schedule().forgetTime(times.next().arrival()) <= time) {
                times.remove();
            }
        }
        Ownership deleted = deletion.value();
        if (deleted != null && spec.schedule().forgetTime(deleted.arrival()) <= time) {
            deletion.clear();
        }
        List<Withdrawal> held = withdrawals();
        if (held.removeIf(withdrawal -> spec.schedule().forgetTime(withdrawal.arrival()) <= time)) {
            keep(held);
        }
    }

    private void note(Withdrawal withdrawal) throws Exception {
        for (var post : posts.entries()) {
            withdraw(withdrawal, post.getKey(), post.getValue());
        }
        List<Withdrawal> held = withdrawals();
        held.removeIf(earlier -> earlier.kind() == withdrawal.kind() && earlier.until() <= withdrawal.until());
        if (held.stream().noneMatch(later -> later.kind() == withdrawal.kind())) {
            held.add(withdrawal);
            keep(held);
        }
    }

    private void withdraw(Withdrawal withdrawal, String post, Times times) {
        if (withdrawal.concerns(times.own())) {
            emit(new EncodedInput(post, Records.write(withdrawal.ofPost(post, times.arrival()))));
        }
    }

    private List<Withdrawal> withdrawals() throws Exception {
        var held = new ArrayList<Withdrawal>();
        Iterable<String> saved = withdrawals.get();
        if (saved != null) {
            saved.forEach(json -> held.add(Json.read(json, Withdrawal.class)));
        }
        return held;
    }

    private void keep(List<Withdrawal> held) throws Exception {
        withdrawals.update(held.stream().map(Json::text).toList());
    }

    private void delete(String post, long arrival) {
        emit(new EncodedInput(post, Records.write(new Deletion(post, arrival, Deletion.Scope.OWNED))));
    }
}
