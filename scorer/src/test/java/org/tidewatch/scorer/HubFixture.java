package org.tidewatch.scorer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A user with an empty home folder, whose Hub is a mock. */
abstract class HubFixture {
    @TempDir
    Path home;

    MockHub hub;
    final Map<String, String> environment = new HashMap<>();
    final List<String> notices = new ArrayList<>();

    @BeforeEach
    void startHub() throws IOException {
        hub = new MockHub();
        environment.put("HOME", home.toString());
        environment.put("HF_ENDPOINT", hub.address());
    }

    @AfterEach
    void stopHub() {
        hub.close();
    }

    ModelAccess access() {
        return ModelAccess.of(environment, notices::add);
    }
}
