package org.tidewatch.research.zeroshot;

import static org.tidewatch.research.ResearchSettings.EXAMPLES;
import static org.tidewatch.research.ResearchSettings.LABEL;
import static org.tidewatch.research.ResearchSettings.METHOD;
import static org.tidewatch.research.ResearchSettings.MODEL;
import static org.tidewatch.research.ResearchSettings.MULTI_LABEL;
import static org.tidewatch.research.ResearchSettings.REQUEST;
import static org.tidewatch.research.ResearchSettings.SAMPLE;
import static org.tidewatch.research.ResearchSettings.THRESHOLD;

import org.jspecify.annotations.Nullable;
import org.tidewatch.research.Checks;
import org.tidewatch.research.NewSignal;

/**
 * A signal to make from descriptions of its labels. Null takes the usual value.
 *
 * @param multiLabel judges each label by itself, as a single label is. Otherwise a post gets exactly one
 * @param model a Hub id or folder, or a chat server's name for its model
 * @param threshold from which a label that is judged by itself counts
 * @param sample the share of posts that a slow method reads
 * @param chatRequest a JSON object of fields to change in each chat request
 * @param examples how many posts to show for each label
 */
public record ZeroShotRequest(
        NewSignal signal,
        Descriptions labels,
        boolean multiLabel,
        Kind kind,
        @Nullable String model,
        @Nullable Double threshold,
        @Nullable String sample,
        @Nullable String chatRequest,
        int examples) {
    public enum Kind {
        EMBEDDING,
        ENTAILMENT,
        CHAT
    }

    public ZeroShotRequest {
        boolean exclusive = labels.names().size() > 1 && !multiLabel;
        Checks.require(kind != Kind.CHAT || model != null, MODEL, METHOD + " chat needs " + MODEL);
        Checks.require(kind == Kind.CHAT || chatRequest == null, REQUEST, REQUEST + " is for " + METHOD + " chat");
        Checks.require(
                kind != Kind.EMBEDDING || sample == null, SAMPLE, SAMPLE + " is for " + METHOD + " entailment or chat");
        Checks.require(
                threshold == null || (!exclusive && kind != Kind.CHAT),
                THRESHOLD,
                THRESHOLD + " is for one label or " + MULTI_LABEL + ", by embedding or entailment");
        Checks.require(
                exclusive || labels.rest() < 0 || !labels.sentences().contains(Descriptions.REST_SENTENCE),
                LABEL,
                "A label such as 'other' catches the posts that get no other label. Where each label is judged by itself such posts have none, so leave it out");
        Checks.within(EXAMPLES, examples, 0, 100);
    }

    boolean exclusive() {
        return labels.names().size() > 1 && !multiLabel;
    }
}
