package org.tidewatch.app.cli.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.TopicName;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

public final class TopicOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--topic",
            paramLabel = "NAME=QUERY",
            description =
                    "A topic to count beside 'all': words, \"phrases\", prefix*, *suffix, =exact, lang:de, place:AT,"
                            + " AND, OR, NOT and parentheses.")
    private List<String> topics = new ArrayList<>();

    public Map<String, String> queriesByName() {
        var queries = new TreeMap<String, String>();
        for (String topic : topics) {
            // From the second character, so that a name may itself begin with '='.
            int equals = topic.indexOf('=', 1);
            if (equals < 0 || topic.substring(0, equals).isBlank()) {
                throw wrong(topic, "write NAME=QUERY, such as 'heat=heatwave OR \"heat wave\"'");
            }
            String name = topic.substring(0, equals).strip();
            String query = topic.substring(equals + 1);
            if (queries.put(name, query.strip()) != null) {
                throw wrong(topic, "there is already a topic named '" + name + "'");
            }
            TopicName.problemWith(name).ifPresent(problem -> {
                throw wrong(topic, problem);
            });
            if (topic.indexOf('\uFFFD') >= 0) {
                throw wrong(topic, "the terminal's locale garbled it; set LC_ALL to a UTF-8 locale");
            }
            try {
                Query.parse(query);
            } catch (TidewatchException e) {
                throw wrong(topic, "in the query, " + e.getMessage());
            }
        }
        return queries;
    }

    private ParameterException wrong(String topic, String cause) {
        return new ParameterException(command.commandLine(), "--topic '" + topic + "': " + cause);
    }
}
