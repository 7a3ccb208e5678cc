package org.tidewatch.sink.dump;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tidewatch.sink.database.Transaction;

/**
 * What a dump of the store is made of.
 *
 * @param format the number of the store's last migration
 * @param tables the names of their columns, by their own
 */
public record StoreLayout(String format, Map<String, List<String>> tables) {
    private static final String TABLES = """
            select relname::text, array_agg(attname::text order by attnum) as columns
            from pg_class c join pg_namespace n on n.oid = relnamespace join pg_attribute on attrelid = c.oid
            where nspname = current_schema() and relkind = 'r' and relname <> 'flyway_schema_history'
                and attnum > 0 and not attisdropped and attgenerated = '' and pg_has_role(relowner, 'usage')
                and not exists (select from pg_depend where objid = c.oid and deptype = 'e')
            group by relname
            """;

    /** Asks the database, so that no later table can be forgotten. Those of extensions and other users are left out. */
    static Map<String, List<String>> tablesIn(Transaction transaction) throws SQLException {
        var tables = new TreeMap<String, List<String>>();
        transaction.stream(
                TABLES,
                row -> Map.entry(row.getString(1), Transaction.strings(row, "columns")),
                table -> tables.put(table.getKey(), table.getValue()));
        return tables;
    }

    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
