package org.tidewatch.ingest.archive.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the names and abbreviations of time zones mean. The JDK would silently pick one of an abbreviation's meanings. */
final class ZoneNames {
    /** Each abbreviation with its offsets. One with several needs the user's zone, which must have one of them. */
    private static final Map<String, List<ZoneOffset>> OFFSETS = offsetsIn("""
            UT=+00 UTC=+00 GMT=+00 WET=+00 WEST=+01 CET=+01 CEST=+02 MEZ=+01 MESZ=+02 EET=+02 EEST=+03 MSK=+03 TRT=+03
            WAT=+01 CAT=+02 SAST=+02 EAT=+03 IDT=+03 PKT=+05 NPT=+05:45 ICT=+07 WIB=+07 HKT=+08 SGT=+08 MYT=+08 PHT=+08
            JST=+09 KST=+09 AWST=+08 ACST=+09:30 ACDT=+10:30 AEST=+10 AEDT=+11 NZST=+12 NZDT=+13
            NST=-03:30 NDT=-02:30 ADT=-03 EST=-05 EDT=-04 CDT=-05 MST=-07 MDT=-06 PST=-08 PDT=-07 AKST=-09 AKDT=-08 HST=-10
            BRT=-03 BRST=-02 ART=-03 CLT=-04 CLST=-03 COT=-05 PET=-05
            CST=-06,+08,-05 IST=+05:30,+01,+02 BST=+01,+06 AST=-04,+03""");

    /** The Philippines and Cuba use these too. They are read that way only in those zones. */
    private static final Map<String, ZoneId> LOCAL_MEANINGS =
            Map.of("PST", ZoneId.of("Asia/Manila"), "CDT", ZoneId.of("America/Havana"));

    /** A header names one zone for a whole year of rows, so these mean the region's clocks, with summer time. */
    private static final Map<String, String> REGIONS = Map.of(
            "EST", "America/New_York",
            "EDT", "America/New_York",
            "ET", "America/New_York",
            "PST", "America/Los_Angeles",
            "PDT", "America/Los_Angeles",
            "PT", "America/Los_Angeles",
            "CEST", "CET",
            "MEZ", "CET");

    private ZoneNames() {}

    /** The zone that a name after a time stands for. Empty if the name is ambiguous or unknown, and the user's zone does not settle it. */
    static Optional<ZoneId> afterTime(String name, @Nullable ZoneId inputZone, Instant around) {
        List<ZoneOffset> offsets = OFFSETS.get(name);
        if (offsets == null) {
            return name.contains("/") ? Optional.of(ZoneId.of(name)) : Optional.ofNullable(inputZone);
        }
        if (inputZone != null && inputZone.equals(LOCAL_MEANINGS.get(name))) {
            return Optional.of(inputZone);
        }
        if (offsets.size() == 1) {
            return Optional.of(offsets.get(0));
        }
        if (inputZone == null) {
            return Optional.empty();
        }
        // The hour in which the clocks change may have either offset.
        ZoneRules rules = inputZone.getRules();
        return Stream.of(0, -86_400, 86_400)
                .map(seconds -> rules.getOffset(around.plusSeconds(seconds)))
                .filter(offsets::contains)
                .findFirst()
                .map(ZoneId.class::cast);
    }

    /** The zone that a header such as "Date (CET)" gives its column. Empty if the label is no zone, or an ambiguous one. */
    static Optional<ZoneId> inHeader(String label) {
        String name = label.contains("/") ? label : label.toUpperCase(Locale.ROOT);
        try {
            return Optional.of(ZoneId.of(name, REGIONS));
        } catch (DateTimeException e) {
            List<ZoneOffset> offsets = OFFSETS.getOrDefault(name, List.of());
            return offsets.size() == 1 ? Optional.of(offsets.get(0)) : Optional.empty();
        }
    }

    /** The offsets that an abbreviation may stand for; none if it is unknown. */
    static List<ZoneOffset> meaningsOf(String name) {
        return OFFSETS.getOrDefault(name, List.of());
    }

    private static Map<String, List<ZoneOffset>> offsetsIn(String table) {
        var offsets = new HashMap<String, List<ZoneOffset>>();
        for (String entry : table.split("\\s+", -1)) {
            String[] parts = entry.split("[=,]", -1);
            offsets.put(parts[0], Stream.of(parts).skip(1).map(ZoneOffset::of).toList());
        }
        return offsets;
    }
}
