package org.tidewatch.research.users;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.tidewatch.core.Setting;

/**
 * The user's own columns, to be written beside each account's vector.
 *
 * @param byAccount a cell for each name
 */
public record Covariates(List<String> names, Map<Long, List<String>> byAccount) {
    private static final Setting COVARIATES = new Setting("covariates");
    private static final Pattern TAKEN = Pattern.compile("(?i)posts|period|d\\d+");

    /** Refuses scores of suicide or emotion, as the probe does. */
    public Covariates {
        ScoreGuard.checkColumns(COVARIATES, byAccount.values());
    }

    /** To be called before the work starts. */
    public static void checkNames(List<String> names) {
        names.forEach(name -> ScoreGuard.checkName(COVARIATES, name));
    }

    /** A name that the tables of vectors have themselves gets {@code input_} before it. */
    public List<String> header() {
        return names.stream()
                .map(name -> TAKEN.matcher(name).matches() ? "input_" + name : name)
                .toList();
    }

    /** Empty cells for an account that the table lacks. */
    public List<String> of(long account) {
        return byAccount.getOrDefault(account, Collections.nCopies(names.size(), ""));
    }
}
