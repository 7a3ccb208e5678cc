paths:
  /api/v1/datasets/export:
    get:
      operationId: exportDataSet
      summary: All of a data set's signals, alerts or themes, as the table that the command `export` writes
      parameters:
        - $ref: "#/components/parameters/dataset"
        - {name: table, in: query, schema: {type: string, enum: [signals, alerts, themes], default: signals}}
        - {name: format, in: query, schema: {type: string, enum: [csv, parquet], default: csv}}
        - {name: grain, in: query, schema: {type: string, enum: [hour, day, week], default: day}}
        - {name: by, in: query, schema: {type: string, example: language}, description: Adds the rows of each value of this dimension}
        - {name: from, in: query, schema: {type: string, format: date}}
        - {name: to, in: query, schema: {type: string, format: date}}
      responses:
        "200":
          description: A row for each bucket, series and signal, or for each alert, or for each theme and day or hour
          content:
            text/csv: {schema: {type: string}}
            application/vnd.apache.parquet: {schema: {type: string, format: binary}}
