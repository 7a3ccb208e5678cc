package org.tidewatch.app.cli.options;

import java.util.ArrayList;
import java.util.List;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.topic.TopicPack;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

public final class PackOption {
    public static final class Name implements ITypeConverter<TopicPack> {
        @Override
        public TopicPack convert(String name) {
            try {
                return TopicPack.named(name);
            } catch (TidewatchException e) {
                throw new TypeConversionException(String.valueOf(e.getMessage()));
            }
        }
    }

    @Option(
            names = "--pack",
            paramLabel = "PACK",
            split = ",",
            converter = Name.class,
            description = "Adds a ready-made, model-written topic: suicide, self-harm, overdose or heat."
                    + " heat:de+en has only the words of those languages.")
    private List<TopicPack> packs = new ArrayList<>();

    public List<TopicPack> packs() {
        return packs;
    }
}
