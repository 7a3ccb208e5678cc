package org.tidewatch.app.cli.research.users;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.TidewatchException;

class RelayTest {
    private static final List<Integer> NUMBERS =
            IntStream.range(0, 9_001).boxed().toList();

    @Test
    void everythingArrivesOnceAndInOrder() {
        var received = new ArrayList<Integer>();

        relayTo(received::add);

        assertThat(received).isEqualTo(NUMBERS);
    }

    @Test
    void aRefusalReachesTheSender() {
        assertThatThrownBy(() -> relayTo(number -> {
                    if (number == 7_000) {
                        throw new TidewatchException("too many");
                    }
                }))
                .isInstanceOf(TidewatchException.class)
                .hasMessage("too many");
    }

    private static void relayTo(Consumer<Integer> receiver) {
        var relay = new Relay<Integer, Consumer<Integer>>(receiver);
        NUMBERS.forEach(relay);
        relay.finish();
    }
}
