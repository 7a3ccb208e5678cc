package org.tidewatch.runtime.doctor;

import java.time.Instant;
import java.util.List;
import org.tidewatch.core.Setting;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.delivery.Notices;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.delivery.Timing;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.settings.Settings;
import org.tidewatch.sink.delivery.Attempt;
import org.tidewatch.sink.delivery.Channel;

/** A webhook can be tried only by posting to it, so nothing is sent unless {@code send} asks for it. */
record RecipientChecks(Settings settings, boolean send) {
    private static final Setting SEND_TEST = new Setting("send-test");

    void addTo(CheckRunner runner) throws InterruptedException {
        if (settings.delivery().recipients().isEmpty()) {
            runner.add("recipients", Finding.warning("none; alerts appear on the dashboard only. See docs/alerts.md"));
        }
        for (Recipient recipient : settings.delivery().recipients()) {
            String subject = "recipient " + recipient.name();
            runner.check(subject, () -> check(recipient));
            Timing timing = recipient.timing();
            if (timing.digest() != null) {
                runner.add(
                        subject,
                        timing.sendsAtOnce(EpisodeKind.DISTRESS, Severity.MEDIUM)
                                ? Finding.ok(timing.inWords())
                                : Finding.warning(timing.inWords() + ". So distress may wait for a day"));
            }
            List<String> unknown = recipient.topics().stream()
                    .filter(topic -> !topic.equals(SeriesVersion.ALL_TOPIC)
                            && !settings.topics().containsKey(topic))
                    .toList();
            if (!unknown.isEmpty()) {
                runner.add(
                        subject,
                        Finding.warning(
                                "follows %s, which the file does not define; check the spelling, unless it was added on the dashboard"
                                        .formatted(String.join(", ", unknown))));
            }
        }
    }

    private Finding check(Recipient recipient) throws InterruptedException {
        if (!send) {
            return Finding.warning("not tried; add " + SEND_TEST + " to send it a message");
        }
        Attempt attempt =
                Channel.to(recipient.address(), settings.delivery().dashboard()).send(Notices.test(Instant.now()));
        return attempt.result() == Attempt.Result.DELIVERED
                ? Finding.ok("accepted a test message; see that it arrived")
                : Finding.failed(attempt.cause());
    }
}
