package org.tidewatch.research.association;

import static org.tidewatch.research.ResearchSettings.COVARIATE;
import static org.tidewatch.research.ResearchSettings.HOLIDAYS;

import de.focus_shift.jollyday.core.Holiday;
import de.focus_shift.jollyday.core.HolidayManager;
import de.focus_shift.jollyday.core.HolidayType;
import de.focus_shift.jollyday.core.ManagerParameters;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.tidewatch.core.TidewatchException;

/** The public holidays of a country or of one of its regions, by the Jollyday library. */
final class PublicHolidays {
    private PublicHolidays() {}

    /** @param place an ISO 3166 code, such as AT or DE-BY */
    static Set<LocalDate> in(String place, LocalDate first, LocalDate last) {
        String[] parts = place.strip().toLowerCase(Locale.ROOT).split("-", 2);
        if (HolidayManager.getSupportedCalendarCodes().stream().noneMatch(parts[0]::equalsIgnoreCase)) {
            throw new TidewatchException(
                    "%s has no calendar for '%s'. Give a code such as AT or DE-BY, or a column of 0 and 1 with %s"
                            .formatted(HOLIDAYS, place, COVARIATE));
        }
        HolidayManager calendar = HolidayManager.getInstance(ManagerParameters.create(parts[0]));
        String[] region = parts.length == 1 ? new String[0] : new String[] {parts[1]};
        Set<String> regions =
                new TreeSet<>(calendar.getCalendarHierarchy().getChildren().keySet());
        if (region.length > 0 && !regions.contains(region[0])) {
            throw new TidewatchException("%s has no calendar for '%s'. Give the country alone%s"
                    .formatted(
                            HOLIDAYS,
                            place,
                            regions.isEmpty()
                                    ? ""
                                    : ", or one of its regions: "
                                            + String.join(", ", regions).toUpperCase(Locale.ROOT)));
        }
        return calendar.getHolidays(first, last, region).stream()
                .filter(holiday -> holiday.getType() != HolidayType.OBSERVANCE)
                .map(Holiday::getDate)
                .collect(Collectors.toSet());
    }
}
