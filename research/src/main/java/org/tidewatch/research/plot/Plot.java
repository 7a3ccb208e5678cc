package org.tidewatch.research.plot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.List;
import java.util.function.UnaryOperator;
import org.tidewatch.core.Json;

/** Panels one below another, under a title and paragraphs of notes. */
public record Plot(String title, List<String> notes, List<Panel> panels) {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

    /** For spelling the settings that the notes mention. */
    public Plot withNotes(UnaryOperator<String> wording) {
        return new Plot(title, notes.stream().map(wording).toList(), panels);
    }

    /** Writes a page that holds all it needs and may fetch nothing. The writer must encode UTF-8. */
    public void writeTo(Writer out) throws IOException {
        out.write(resource("head.html"));
        out.write("<script type=\"application/json\" id=\"plot\">");
        // With no "<" left, no text can end the element.
        out.write(new String(Json.write(this), UTF_8).replace("<", "\\u003c"));
        out.write("</script>\n<script>");
        out.write(resource(ECHARTS));
        out.write("</script>\n<script type=\"module\">");
        out.write(resource("plot.js"));
        out.write("</script>\n");
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(Plot.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
