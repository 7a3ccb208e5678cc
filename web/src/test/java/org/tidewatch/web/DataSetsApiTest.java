package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.tidewatch.core.DataSet;

class DataSetsApiTest extends ServerFixture {
    private static final String PATH = "/api/v1/datasets/";

    @Test
    void aFinishedReplayIsRenamedUnlessTheNameIsTakenOrHasChanged() throws Exception {
        STORE.dataSets().create(new DataSet("r", "First", DataSet.Kind.REPLAY), PLAN);
        assertThat(rename("{'name': 'Second'}")).contains("not a finished replay");
        STORE.dataSets().finish("r", "{}");

        assertThat(rename("{'name': 'A stream'}")).contains("exists");
        assertThat(rename("{'name': 'Live'}")).contains("is kept for");
        assertThat(rename("{'name': ' Second ', 'replaces': 'First'}")).isEmpty();
        assertThat(rename("{'name': 'Third', 'replaces': 'First'}")).contains("Its name is now “Second”");
        assertThat(STORE.dataSets().findByName("Second")).isPresent();
        assertThat(STORE.audit().before(Long.MAX_VALUE, "", 1).get(0).subject()).isEqualTo("First to Second");
    }

    @Test
    void verifyingNeedsUploadsAndLiveDataIsNotDeleted() throws Exception {
        STORE.dataSets().create(new DataSet("r", "First", DataSet.Kind.REPLAY), PLAN);
        STORE.dataSets().finish("r", "{}");
        goLive(LIVE);
        assertThat(send("POST", PATH + "verify?dataset=r", "{'uploads': []}").statusCode())
                .isEqualTo(400);
        assertThat(send("POST", PATH + "delete?dataset=" + ID, "").statusCode()).isEqualTo(409);
        assertThat(QUEUE.list()).isEmpty();
    }

    @Test
    void anExportHasTheStoredRowsAndAnUnfinishedReplayHasNone() throws Exception {
        storeDay(ALL, "2021-01-05", 40);
        storeDay(ALL, "2021-01-06", 70);
        assertThat(get(PATH + "export?from=2021-01-06&dataset=" + ID).body())
                .startsWith("date,topic,signal,count,")
                .contains("2021-01-06,all,emotion.fear,7,70,")
                .doesNotContain("2021-01-05");
        assertThat(get(PATH + "export?format=parquet&dataset=" + ID).body())
                .startsWith("PAR1")
                .endsWith("PAR1");

        STORE.dataSets().create(new DataSet("r", "First", DataSet.Kind.REPLAY), PLAN);
        assertThat(get(PATH + "export?dataset=r").statusCode()).isEqualTo(409);
    }

    private static String rename(String body) throws Exception {
        return send("PUT", PATH + "name?dataset=r", body).body();
    }
}
