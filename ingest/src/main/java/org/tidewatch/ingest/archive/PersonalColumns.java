package org.tidewatch.ingest.archive;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tidewatch.core.SettingFault;

/** Refuses a split by a column that names accounts or posts, since its series would follow persons. */
public final class PersonalColumns {
    /** The column of the split names accounts or posts. */
    public static final class Refusal extends SettingFault {
        private static final long serialVersionUID = 1L;

        Refusal(String message) {
            super(Field.SPLIT.setting(), message);
        }
    }

    /** Over a {@link Table#columnName}, which has an underscore for each dot of a path. */
    private static final Pattern PERSONAL = Pattern.compile("(?:.*_)?(?:"
            + "(?:user|author|account|owner|sender|member|poster|creator|commenter|uploader|writer|speaker|person"
            + "|profile|recipient|page|channel)(?:_results?|_legacy|_core)*"
            + "(?:_?(?:id|pk|ur[il]|title|(?:full|display|real|nick)?_?name))?"
            + "|(?:screen|user|display|nick|full|first|last|real|sur)_?name|nick|login|byline|handle|acct|did|e_?mail|phone|ip_address"
            + "|id_str|rest_id|item_id|data_id|rkey|cid|permalink|full_text|selftext|(?:record|data|tweet)_text"
            + ")|url|link|(?:from|to)(?:_?(?:id|name))?|(?:(?:posted|created|sent|written)_?)?by");

    private PersonalColumns() {}

    /** For a {@link Table#columnName}. */
    static boolean namesPersons(String name) {
        return PERSONAL.matcher(name).matches() || Field.AUTHOR.namesOr(null).contains(name);
    }

    static void requirePopulation(Map<Field, String> columns) {
        String split = columns.get(Field.SPLIT);
        if (split == null) {
            return;
        }
        String name = Table.columnName(split);
        if (name.isEmpty()) {
            throw new SettingFault(Field.SPLIT.setting(), Field.SPLIT.setting() + " needs the name of a column");
        }
        if (PERSONAL.matcher(name).matches()
                || Stream.of(Field.AUTHOR, Field.ID, Field.TEXT)
                        .anyMatch(field -> field.namesOr(null).contains(name)
                                || field.namesOr(columns.get(field)).contains(name))) {
            throw new Refusal(
                    "%s %s would give a series for each person or post. Tidewatch measures populations: split by a column such as region or party"
                            .formatted(Field.SPLIT.setting(), split));
        }
    }
}
