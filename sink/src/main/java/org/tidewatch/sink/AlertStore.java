package org.tidewatch.sink;

import org.tidewatch.sink.alerts.Alerts;
import org.tidewatch.sink.alerts.Episodes;
import org.tidewatch.sink.alerts.Explanations;
import org.tidewatch.sink.notes.Checklists;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.sink.series.AlertBases;

/** Alerts, the episodes that group them, and the team's triage of those. */
public interface AlertStore {
    Alerts alerts();

    Episodes episodes();

    AlertBases alertBases();

    Explanations explanations();

    Triage triage();

    Checklists checklists();
}
