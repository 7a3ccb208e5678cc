package org.tidewatch.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SettingTest {
    @Test
    void eachReaderSpellsTheSettingsOfAMessageInItsOwnWay() {
        String message = "'$1 --to' is outside " + new Setting("from") + " and " + new Setting("date-order") + " dmy";

        assertThat(Setting.spell(message, setting -> "--" + setting.name()))
                .isEqualTo("'$1 --to' is outside --from and --date-order dmy");
        assertThat(Setting.spell(message, setting -> "$" + setting.name()))
                .isEqualTo("'$1 --to' is outside $from and $date-order dmy");
    }
}
