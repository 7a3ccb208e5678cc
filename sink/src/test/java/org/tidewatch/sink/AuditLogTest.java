package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;
import org.tidewatch.sink.access.AuditLog;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.database.Schema;
import org.tidewatch.sink.database.Transaction;

class AuditLogTest extends StoreFixture {
    @Test
    void anUpgradeTakesOutTheSearchesThatWereLogged() throws SQLException {
        Database database = newDatabase("searched");
        var source = new PGSimpleDataSource();
        source.setUrl(database.url());
        source.setUser(database.user());
        source.setPassword(database.password());
        new Schema(source).migrateToBackup("11");
        try (var connection = database.connect()) {
            new Transaction(connection).update("""
                    insert into audit (actor, action, subject) values
                        ('a', 'examples.view', '5 posts of episode 1 of live'),
                        ('a', 'examples.view', 'live: matches of "a name"\nOR ": matches of another"')
                    """);
        }

        try (Store upgraded = Store.open(database)) {
            assertThat(upgraded.audit().before(Long.MAX_VALUE, "", 10))
                    .extracting(AuditLog.Entry::subject)
                    .containsExactly("live: matches of a query", "5 posts of episode 1 of live");
        }
    }
}
