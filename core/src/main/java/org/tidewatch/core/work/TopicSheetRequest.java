package org.tidewatch.core.work;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.TopicSheet;

/** Translates a topic sheet, and stores nothing. */
public record TopicSheetRequest(PostFile file, @Nullable Charset encoding) implements WorkRequest<TopicSheet> {
    @Override
    public Class<TopicSheet> resultType() {
        return TopicSheet.class;
    }

    @Override
    public String title() {
        return "Read the topics of " + file.name();
    }

    @Override
    public List<PostFile> usesUp() {
        return List.of(file);
    }
}
