package org.tidewatch.ingest.archive.draft;

import java.util.EnumMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.archive.tools.Tool;

/** Undoes what an exporting tool did to one file's rows or flat JSON objects, and passes them to {@link Drafts}. */
public final class FlatRows {
    private static final Set<String> COMMON_NOS = Set.of("false", "False", "FALSE", "no", "0");
    private static final Pattern YES = Pattern.compile("(?i)true|t|yes|y|wahr|vrai|[1-9][\\d.,e+]*|(?:at|https?)://.+");
    private static final Pattern NO = Pattern.compile("(?i)false|f|no|n|falsch|faux|0(?:[.,]0*)?");

    private final Drafts drafts;
    private final ReadOptions options;
    private final Consumer<Item> items;
    private final boolean isTable;

    public FlatRows(Drafts drafts, ReadOptions options, Consumer<Item> items, boolean isTable) {
        this.drafts = drafts;
        this.options = options;
        this.items = items;
        this.isTable = isTable;
    }

    /** Whether a cell says yes, or holds the id of what was reposted. */
    public static boolean isRepost(@Nullable String cell) {
        return cell != null && YES.matcher(cell.strip()).matches();
    }

    public void add(Draft row, Cells cells, @Nullable Tool tool) {
        if (tool != null) {
            drafts.noteAdjustment("the layout of " + tool.name() + " was recognised");
        }
        if (tool != null && tool.isNotice(cells)) {
            items.accept(new Item.Notice());
            return;
        }
        Draft draft = withoutJsonQuotes(tool == null ? row : tool.correct(row, cells, options.columns()::containsKey));
        if (!FlatStatuses.recognises(cells)) {
            String text = plain(draft.text(), tool);
            boolean repost = draft.repost() || Drafts.isRetweet(text) || marksRepost(draft.get(Field.REPOST));
            String whole = options.namesOwnText() ? null : WholeTexts.in(cells, repost);
            if (whole != null) {
                drafts.noteAdjustment("cut texts were replaced by the whole ones in their rows");
            }
            addAsItIs((repost ? draft.asRepost() : draft).withText(whole == null ? text : plain(whole, tool)));
        } else if (FlatStatuses.isPublic(cells)) {
            addAsItIs(draft.withText(FlatStatuses.textOf(cells, draft.text())));
        } else if (FlatStatuses.hasKnownVisibility(cells)) {
            items.accept(new Item.Filtered());
        } else {
            drafts.reject(draft.line(), "the visibility is none of public, unlisted, private and direct");
        }
    }

    /** Adds a post in a platform's own format, or one whose text is already plain. */
    public void addAsItIs(Draft draft) {
        String cell = draft.get(Field.REPOST);
        if (marksRepost(cell)) {
            drafts.add(draft.asRepost());
        } else if (cell == null
                || COMMON_NOS.contains(cell)
                || Drafts.filled(cell) == null
                || NO.matcher(cell.strip()).matches()) {
            drafts.add(draft);
        } else {
            drafts.reject(draft.line(), "the repost column holds neither true nor false nor an id");
        }
    }

    private static boolean marksRepost(@Nullable String cell) {
        return cell != null && !cell.isEmpty() && !COMMON_NOS.contains(cell) && isRepost(cell);
    }

    private String plain(String cell, @Nullable Tool tool) {
        String text = cell;
        if (Escapes.isBytes(cell.strip())) {
            text = Escapes.ofBytes(cell.strip());
            drafts.noteAdjustment("Python byte strings were decoded");
        } else if (isTable) {
            text = Escapes.ofCell(cell, tool != null && tool.hasEscapedLineBreaks());
            if (!text.equals(cell)) {
                drafts.noteAdjustment("escapes such as \\n were decoded");
            }
        }
        if (HtmlTexts.isHtml(text, tool != null && tool.hasHtml())) {
            drafts.noteAdjustment("HTML was turned into text");
            return HtmlTexts.textOf(text);
        }
        return text;
    }

    /** An option of twarc-csv writes every cell as a JSON string. The time shows it, since a text may be a quotation. */
    private static Draft withoutJsonQuotes(Draft draft) {
        String time = draft.get(Field.TIME);
        if (time == null || !isQuoted(time)) {
            return draft;
        }
        var values = new EnumMap<Field, String>(Field.class);
        draft.values().forEach((field, cell) -> values.put(field, isQuoted(cell) ? Escapes.ofLiteral(cell) : cell));
        return draft.withValues(values);
    }

    private static boolean isQuoted(String cell) {
        return cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"");
    }
}
