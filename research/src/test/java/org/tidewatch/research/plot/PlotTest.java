package org.tidewatch.research.plot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.research.plot.Panel.Dot;
import org.tidewatch.research.plot.Panel.Point;
import org.tidewatch.research.plot.Panel.Row;

class PlotTest {
    private static final String MARKUP = "</script><b>{c} {a|é}</b><!--";

    @Test
    void textCannotLeaveTheData() throws IOException {
        var page = new StringWriter();
        everyKind().writeTo(page);
        // For a person to look at.
        Files.writeString(Path.of("target", "plot.html"), page.toString());

        String data = page.toString().split("id=\"plot\">")[1].split("</script>")[0];
        JsonNode plot = Json.read(data.getBytes(UTF_8), JsonNode.class);
        assertThat(plot.get("title").asText()).isEqualTo(MARKUP);
        assertThat(plot.findValuesAsText("kind")).containsExactly("Lines", "Intervals", "Bars", "Scatter");
        assertThat(page.toString()).doesNotContain(MARKUP).contains("default-src 'none'");
    }

    private static Plot everyKind() {
        var random = new Random(1);
        var points = new ArrayList<Point>();
        var dots = new ArrayList<Dot>();
        for (int i = 0; i < 90; i++) {
            LocalDate day = LocalDate.of(2024, 1, 1).plusDays(i);
            double wave = Math.sin(i / 9.0);
            points.add(Point.of("seen", day, i / 5 == 4 && i != 22 ? Double.NaN : wave + random.nextGaussian() / 4));
            points.add(Point.of(MARKUP, day, wave, wave - 0.4, wave + 0.4));
            dots.add(new Dot("group " + i % 3, i == 0 ? MARKUP : "word " + i, i % 3 + random.nextGaussian(), wave));
        }
        var rows = List.of(
                new Row("a", MARKUP, 1, 0.5, 1.5), new Row("b", MARKUP, 2, 1, 3), new Row("a", "two", 0.8, 0.2, 1.4));
        var bars = List.of(new Row("up", "2020", 0.4), new Row("down", MARKUP, -0.2), new Row("up", "three", 0.1));
        return new Plot(
                MARKUP,
                List.of("A note.", MARKUP),
                List.of(
                        new Panel.Lines("Lines", "", MARKUP, points, "2024-02-15"),
                        new Panel.Intervals("Intervals", "effect", rows, 0),
                        new Panel.Bars("Bars", "weight", bars),
                        new Panel.Scatter("Scatter", "x", "y", dots)));
    }
}
