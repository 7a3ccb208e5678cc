package org.tidewatch.ingest.archive;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Setting;
import org.tidewatch.core.SettingFault;

/**
 * What the user says about how to read files.
 *
 * @param columns names that replace the usual ones
 * @param zone that in which days are counted, and so that of a date with no time
 * @param inputZone that of times written with no offset
 * @param timed whether posts need a time; scoring alone does not
 * @param ties whether to read whom posts are addressed to, which only the study of users needs
 * @param encoding that of text files with no byte-order mark; null for UTF-8
 */
public record ReadOptions(
        Map<Field, String> columns,
        @Nullable DateOrder dateOrder,
        ZoneId zone,
        @Nullable ZoneId inputZone,
        boolean timed,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean ties,
        @Nullable Charset encoding) {
    public static final Setting DATE_ORDER = new Setting("date-order");
    public static final Setting INPUT_ZONE = new Setting("input-zone");
    public static final Setting ENCODING = new Setting("encoding");

    /** Refuses a split by author, id or text. */
    public ReadOptions {
        PersonalColumns.requirePopulation(columns);
        if (columns.containsKey(Field.LATITUDE) != columns.containsKey(Field.LONGITUDE)) {
            throw new SettingFault(
                    Field.LATITUDE.setting(),
                    Field.LATITUDE.setting() + " and " + Field.LONGITUDE.setting() + " go together");
        }
    }

    public ReadOptions(
            Map<Field, String> columns,
            @Nullable DateOrder dateOrder,
            ZoneId zone,
            @Nullable ZoneId inputZone,
            boolean timed) {
        this(columns, dateOrder, zone, inputZone, timed, false, null);
    }

    /** Whether the user says where the origin is, so that no usual name counts. */
    public boolean namesOrigin() {
        return columns.containsKey(Field.ORIGIN) || columns.containsKey(Field.LATITUDE);
    }

    /** Whether the user names a text of their own, such as a translation, which overrules a platform's. */
    public boolean namesOwnText() {
        String name = columns.get(Field.TEXT);
        return name != null && !Set.of("text", "full_text", "content").contains(name.toLowerCase(Locale.ROOT));
    }

    public ReadOptions withTies() {
        return new ReadOptions(columns, dateOrder, zone, inputZone, timed, true, encoding);
    }

    public ReadOptions withEncoding(@Nullable Charset other) {
        return new ReadOptions(columns, dateOrder, zone, inputZone, timed, ties, other);
    }

    public enum DateOrder {
        DMY,
        MDY,
        /** For years of two digits. */
        YMD
    }

    public static ReadOptions untimed(Map<Field, String> columns) {
        return new ReadOptions(columns, null, ZoneOffset.UTC, null, false);
    }

    public static ReadOptions countingIn(ZoneId zone) {
        return new ReadOptions(Map.of(), null, zone, null, true);
    }
}
