package org.tidewatch.web.data;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ConflictResponse;
import java.util.stream.Stream;
import org.tidewatch.core.DataSet;

/** The names that a request may give to a data set. */
final class DataSetNames {
    private DataSetNames() {}

    /** Stripped. The live stream and the demo could not start if a replay had their name. */
    static String accepted(String given) {
        String name = given.strip();
        if (!name.matches("\\P{Cc}{1,200}")) {
            throw new BadRequestResponse("A data set needs a name on one line, of at most 200 characters.");
        }
        if (Stream.of(DataSet.LIVE, DataSet.DEMO)
                .anyMatch(own -> own.id().equalsIgnoreCase(name) || own.name().equalsIgnoreCase(name))) {
            throw new BadRequestResponse("The name “" + name + "” is kept for Tidewatch's own stream. Choose another.");
        }
        return name;
    }

    static ConflictResponse taken(String name) {
        return new ConflictResponse("A data set named “" + name + "” exists. Choose another name.");
    }
}
