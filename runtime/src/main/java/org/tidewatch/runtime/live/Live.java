package org.tidewatch.runtime.live;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.series.Plan;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.pipeline.Pipeline;
import org.tidewatch.sink.database.Lease;

/** Takes roles in the live data set, going on from wherever the last run stopped. */
public final class Live {
    public static final DataSet DATA_SET = DataSet.LIVE;

    private static final Duration PAUSE = Duration.ofMillis(500);

    private final Services services;
    private final LiveSpec spec;
    private final Set<Role> roles;
    private final Set<String> said = ConcurrentHashMap.newKeySet();
    private final Map<Role, RoleTasks> tasksByRole = new EnumMap<>(Role.class);
    private final CompletableFuture<Void> running = new CompletableFuture<>();

    public Live(Services services, LiveSpec spec) {
        this(services, spec, Role.ALL);
    }

    public Live(Services services, LiveSpec spec, Set<Role> roles) {
        this.services = services;
        this.spec = spec;
        this.roles = roles;
    }

    /** Runs until the condition, which is asked twice a second, holds; or until it is interrupted or fails. */
    public void runUntil(BooleanSupplier finished) {
        try (var resources = new Resources()) {
            if (roles.contains(Role.JOB)) {
                resources.hold(new Pipeline(services, DATA_SET, spec.recipe())).warmUp();
            }
            Resources.relay(services.failure(), running);
            try {
                do {
                    for (Role role : Role.values()) {
                        if (roles.contains(role) && !tasksByRole.containsKey(role)) {
                            begin(role, resources);
                        }
                    }
                    Resources.pause(PAUSE, running);
                } while (!finished.getAsBoolean());
            } catch (TidewatchException e) {
                if (services.cluster().postgres() != null) {
                    endAllAtOnce(resources);
                }
                throw e;
            }
        }
    }

    /** A standby may take one role over while another still waits for the database. */
    @SuppressWarnings("FutureReturnValueIgnored") // Closing the resources waits for each role, and logs a failure.
    private void endAllAtOnce(Resources resources) {
        tasksByRole.forEach((role, tasks) -> resources.start("to give up " + role, () -> {
            tasks.close();
            return tasks;
        }));
    }

    /** Starts a role, unless it has to wait. */
    private void begin(Role role, Resources resources) {
        if (role != Role.INGEST
                && services.store().collection().clocksOf(DATA_SET.id()).isEmpty()) {
            sayOnce("Waiting for ingest, which makes the data set.");
            return;
        }
        // The state folder's lock already keeps a second process from an embedded store.
        boolean contested = role.isSingle() && services.cluster().postgres() != null;
        if (contested && role == Role.JOB && warnsOfAnotherModel()) {
            return;
        }
        Optional<Lease> lease = contested ? services.lease(role.toString()) : Optional.empty();
        if (contested && lease.isEmpty()) {
            sayOnce(standingBy(role));
            return;
        }
        if (said.contains(standingBy(role))) {
            spec.notices().accept("Taking over the role " + role + ".");
        }
        RoleTasks tasks = resources.hold(new RoleTasks(running));
        tasksByRole.put(role, tasks);
        lease.map(tasks::hold).ifPresent(held -> tasks.guardWith(held::requireHeld));
        if (contested && role == Role.JOB) {
            tasks.every(spec.upkeep(), this::warnsOfAnotherModel);
        }
        switch (role) {
            case INGEST -> new IngestRole(services, spec).start(tasks);
            case JOB -> new JobRole(services, spec).start(tasks);
            case ALERTS -> new AlertsRole(services, spec).start(tasks);
            case SINK -> new SinkRole(services, spec).start(tasks);
            case WEB -> {}
        }
    }

    /** A job that differs from ingest would keep two models open, and would never score the signal files that it lacks. */
    private boolean warnsOfAnotherModel() {
        List<Plan> plans = services.store().dataSets().plansOf(DATA_SET.id());
        Plan collected = plans.get(plans.size() - 1);
        if (!collected.model().equals(spec.recipe().plan().model())) {
            sayOnce("Ingest collects for another model, so this process starts no job."
                    + " Give both the same release and the same 'models', with a device other than auto.");
            return true;
        }
        // Any job finds the signals that were added in the dashboard. One that was just removed may still be in the
        // plan.
        var ofFiles = new ArrayList<>(collected.customVersions());
        List<String> own = spec.recipe().plan().customVersions();
        collected.custom().stream()
                .filter(task -> !own.contains(task.version())
                        && services.store().categories().find(task.name()).isPresent())
                .forEach(task -> ofFiles.remove(task.version()));
        if (!ofFiles.equals(own)) {
            sayOnce("Ingest collects for other signal files, so this process starts no job, and one that is running"
                    + " leaves those unscored. Give both the same 'signals'.");
            return true;
        }
        return false;
    }

    private static String standingBy(Role role) {
        return "Another process has the role " + role + ". Standing by to take over.";
    }

    private void sayOnce(String notice) {
        if (said.add(notice)) {
            spec.notices().accept(notice);
        }
    }
}
