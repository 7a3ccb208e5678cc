package org.tidewatch.ingest.archive.draft;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.time.AmbiguousTime;
import org.tidewatch.ingest.archive.time.Timestamps;

/** Turns one file's drafts into posts, whatever its format: reads their times and decides which are the same post. */
public final class Drafts {
    private static final int MAX_WAITING = 200_000;
    private static final Set<String> EMPTY_CELLS =
            Set.of("", "na", "n/a", "nan", "null", "none", "\\n", "<na>", "#n/a");
    /** What files put where they do not know an author or an id, or hide it. Any words in brackets do too. */
    private static final Set<String> STAND_INS =
            Set.of("deleted", "removed", "unknown", "anonymous", "redacted", "undefined", "missing", "-", "?");

    private static final int MAX_STAND_IN_LENGTH = 9;
    private static final Pattern BRACKETED = Pattern.compile("[\\[<(][\\p{L} /_-]*+[\\]>)]");

    /** Spreadsheets keep 15 digits: they write 9.21447E+17, or pad with zeros. */
    private static final Pattern ROUNDED = Pattern.compile("\\d(?:[.,]\\d+)?[eE]\\+?\\d+|\\d{15}0{2,}");

    private final String source;
    private final ReadOptions options;
    private final Timestamps timestamps;
    private final Consumer<Item> items;
    private final List<Draft> waitingForOrder = new ArrayList<>();
    private final DoubtfulTimes doubtful = new DoubtfulTimes();
    private final Findings findings;
    private final Set<String> adjustments = new HashSet<>();
    private long withoutId;
    private boolean numberedByPosition;

    public Drafts(String source, ReadOptions options, Consumer<Item> items, Findings findings) {
        this.findings = findings;
        this.source = source;
        this.options = options;
        this.timestamps = new Timestamps(source, options);
        this.items = items;
    }

    /** Posts with no id are shown by their line, unless a line may hold many. */
    public void numberByPosition() {
        numberedByPosition = true;
    }

    /** Takes what the header of the time column says in brackets, which may be its zone. */
    public void noteTimeLabel(String label) {
        if (timestamps.noteHeaderLabel(label)) {
            noteAdjustment("times with no offset were read in the zone that their header names");
        }
    }

    public void noteAdjustment(String how) {
        if (adjustments.add(how)) {
            findings.adjusted(source, how);
        }
    }

    public void add(Draft draft) {
        String time = draft.get(Field.TIME);
        if (draft.text().length() > Texts.MAX_LENGTH) {
            reject(draft.line(), "the text is longer than " + Texts.MAX_LENGTH + " characters");
        } else if (!options.timed()) {
            items.accept(postOf(draft, null));
        } else if (time == null || time.isBlank()) {
            reject(draft.line(), "the post has no time");
        } else {
            addTimed(draft, time);
        }
    }

    static boolean isRetweet(String text) {
        return text.stripLeading().startsWith("RT @");
    }

    public void reject(long line, String cause) {
        items.accept(new Item.Reject(source, line, cause));
    }

    /** Rejects the rows whose times stayed ambiguous, or fails if they are more than a few. */
    public void finish() {
        giveUpWaiting();
        doubtful.finish(items);
    }

    private void giveUpWaiting() {
        for (Draft draft : waitingForOrder) {
            String cause =
                    "'%1$s' could be day-first or month-first; say which with %2$s dmy or %2$s mdy, or ymd if the year leads"
                            .formatted(draft.get(Field.TIME), ReadOptions.DATE_ORDER);
            doubtful.add(ReadOptions.DATE_ORDER, new Item.Reject(source, draft.line(), cause));
        }
        waitingForOrder.clear();
    }

    public static @Nullable String filled(@Nullable String cell) {
        String value = cell == null ? "" : cell.strip();
        return value.length() <= 4 && EMPTY_CELLS.contains(value.toLowerCase(Locale.ROOT)) ? null : value;
    }

    private void addTimed(Draft draft, String spelled) {
        Instant time;
        try {
            time = timestamps.parse(spelled);
        } catch (DateTimeException e) {
            reject(draft.line(), "'" + StringUtils.abbreviate(spelled, 40) + "' is not a time: " + e.getMessage());
            return;
        } catch (AmbiguousTime e) {
            doubtful.add(e.setting(), new Item.Reject(source, draft.line(), e.reason()));
            return;
        }
        if (time != null) {
            doubtful.noteClear();
            items.accept(postOf(draft, time));
        } else if (waitingForOrder.add(draft) && waitingForOrder.size() > MAX_WAITING) {
            giveUpWaiting();
        }
        if (!waitingForOrder.isEmpty() && timestamps.knowsOrder()) {
            List<Draft> waiting = List.copyOf(waitingForOrder);
            waitingForOrder.clear();
            waiting.forEach(this::add);
        }
    }

    private Item.RawPost postOf(Draft draft, @Nullable Instant time) {
        String id = known(draft.get(Field.ID));
        String author = authorOf(draft.get(Field.AUTHOR));
        withoutId += id == null ? 1 : 0;
        return new Item.RawPost(
                id == null ? Long.toString(numberedByPosition ? withoutId : draft.line()) : id,
                identityOf(draft, id, author, time),
                draft.version(),
                author,
                time,
                draft.text(),
                StringUtils.strip(draft.get(Field.LANGUAGE)),
                draft.repost() || isRetweet(draft.text()),
                null,
                null,
                draft.get(Field.SPLIT),
                List.of(),
                draft.ties(),
                draft.whereabouts(),
                Exposure.SHOWN,
                draft.card());
    }

    private String identityOf(Draft draft, @Nullable String id, @Nullable String author, @Nullable Instant time) {
        if (draft.original() != null) {
            return draft.original();
        }
        if (id == null) {
            return source + "\n" + withoutId;
        }
        long millis = time == null ? 0 : time.toEpochMilli();
        if (isRounded(id)) {
            return id + "\n" + millis + "\n" + author + "\n" + draft.text();
        }
        return draft.idMayBeParents() || !Ids.isGlobal(id) ? id + "\n" + millis + "\n" + author : id;
    }

    public static boolean isRounded(String id) {
        if (id.length() < 4 || !Character.isDigit(id.charAt(0))) {
            return false;
        }
        // Checking one character first avoids the pattern for nearly every id.
        boolean suspect = !Character.isDigit(id.charAt(1)) || (id.endsWith("00") && id.startsWith("00", 15));
        return suspect && ROUNDED.matcher(id).matches();
    }

    /** A column of numbers with a gap in it comes out of pandas as 17.0. */
    private static @Nullable String whole(@Nullable String id) {
        boolean padded = id != null && id.endsWith(".0") && StringUtils.isNumeric(id.substring(0, id.length() - 2));
        return padded ? StringUtils.substringBefore(id, '.') : id;
    }

    private static @Nullable String known(@Nullable String cell) {
        String value = filled(cell);
        boolean standIn = value != null
                && ((value.length() <= MAX_STAND_IN_LENGTH && STAND_INS.contains(value.toLowerCase(Locale.ROOT)))
                        || ("[<(".indexOf(value.charAt(0)) >= 0
                                && BRACKETED.matcher(value).matches()));
        return standIn ? null : whole(value);
    }

    public static @Nullable String authorOf(@Nullable String cell) {
        String author = known(
                cell != null && PrintedObjects.recognises(cell)
                        ? PrintedObjects.valueIn(cell, PrintedObjects.ACCOUNT_KEYS)
                        : cell);
        // An id in scientific notation stands for many accounts.
        if (author == null || (isRounded(author) && !StringUtils.isNumeric(author))) {
            return null;
        }
        return author.startsWith("@") ? author.substring(1) : author;
    }
}
