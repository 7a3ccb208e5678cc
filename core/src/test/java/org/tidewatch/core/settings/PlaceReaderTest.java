package org.tidewatch.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;

class PlaceReaderTest {
    @TempDir
    private Path folder;

    private PlaceSettings load(String yaml) throws IOException {
        return SettingsFile.load(Files.writeString(folder.resolve("s.yaml"), yaml), List.of(), Map.of())
                .places();
    }

    @Test
    void aTeamsNamesAndRegionsReachTheFinder() throws IOException {
        var finder = new PlaceFinder(load("""
                places:
                  home: at
                  aliases: {Ländle: at-8, Unterland: AT-KU}
                  regions:
                    AT-WEST: {name: Western Austria, groups: [AT-7, AT-8]}
                    AT-KU: {name: Kufstein district, within: AT-7, names: [Wörgl]}
                """));

        assertThat(finder.settings().home()).isEqualTo("AT");
        assertThat(finder.namedIn("Schnee im Ländle", "de")).containsExactly("AT", "AT-8", "AT-WEST");
        assertThat(finder.namedIn("Stau in Wörgl", "de")).containsExactly("AT", "AT-7", "AT-KU", "AT-WEST");
    }

    @Test
    void norwayIsACountryAndPlacesCanBeTurnedOff() throws IOException {
        assertThat(load("places: {home: NO}").home()).isEqualTo("NO");
        assertThat(load("places: {enabled: false}")).isNull();
    }

    @Test
    void everyWrongCodeIsNamedWithItsLine() {
        assertThatThrownBy(() -> load("""
                        places:
                          home: Austria
                          aliases:
                            Ländle: AT-88
                          regions:
                            AT-7: {name: Mine}
                            AT-WEST: {groups: [AT-7]}
                            AT-EAST: {name: East, groups: [DE-BY]}
                        """))
                .hasMessageContainingAll(
                        ":2: places.home",
                        ":4: places.aliases",
                        ":6: places.regions.AT-7",
                        ":7: places.regions.AT-WEST.name",
                        ":8: places.regions.AT-EAST");
    }
}
