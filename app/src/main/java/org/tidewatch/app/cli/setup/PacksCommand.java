package org.tidewatch.app.cli.setup;

import java.io.PrintWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.PackOption;
import org.tidewatch.core.settings.YamlText;
import org.tidewatch.core.topic.TopicPack;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "packs", description = "Lists the ready-made, model-written topics, or prints the words of one.")
public final class PacksCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "PACK",
            converter = PackOption.Name.class,
            description =
                    "Such as suicide or heat:de+en. It is printed as a topic for the settings file, to edit there.")
    private @Nullable TopicPack pack;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        if (pack == null) {
            for (TopicPack.Subject subject : TopicPack.Subject.values()) {
                out.printf("%-13s %s%n", subject.newest().name(), subject.description());
            }
            out.printf("%nEach has words in %s.%n%s%n", String.join(", ", TopicPack.LANGUAGES), TopicPack.CAVEAT);
        } else {
            out.println("# A copy of the pack " + pack.name() + ". " + TopicPack.CAVEAT);
            out.println(YamlText.topics(Map.of(pack.subject().id(), pack.text())));
        }
        out.flush();
    }
}
