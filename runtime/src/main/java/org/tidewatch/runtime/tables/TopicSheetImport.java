package org.tidewatch.runtime.tables;

import java.util.List;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.table.TopicSheet;
import org.tidewatch.core.work.TopicSheetRequest;
import org.tidewatch.ingest.table.TopicSheetFile;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.work.WorkContext;

/** Carries out a {@link TopicSheetRequest}. */
public final class TopicSheetImport {
    private TopicSheetImport() {}

    public static TopicSheet run(TopicSheetRequest request, WorkContext context) {
        InputFile file = new InputFiles(List.of(request.file())).list().get(0);
        try {
            TopicSheet sheet = TopicSheetFile.read(file.path(), request.encoding());
            return new TopicSheet(
                    sheet.topics(),
                    sheet.refusals(),
                    sheet.notes().stream().map(file::named).toList());
        } catch (TidewatchException e) {
            throw NamedFaults.of(e, file);
        }
    }
}
