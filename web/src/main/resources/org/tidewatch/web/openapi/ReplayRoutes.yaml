paths:
  /api/v1/inspections:
    post:
      operationId: inspect
      summary: See how a replay would read uploads. They are kept
      description: >-
        It reads for about five seconds, or with a split to the end. The work's result has the `formats`, the tables'
        `column_names`, the `inputs` by outcome, `rejects`, `languages`, `days`, and a `refusal` if a replay would fail.
      requestBody: {$ref: "#/components/requestBodies/Replay"}
      responses:
        "202": {$ref: "#/components/responses/Work"}
  /api/v1/replays:
    post:
      operationId: replay
      summary: Count uploads into a new data set, with this server's models. They are removed when the work ends
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody: {$ref: "#/components/requestBodies/Replay"}
      responses:
        "202": {$ref: "#/components/responses/Work"}
components:
  requestBodies:
    Replay:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [uploads]
            properties:
              uploads: {type: array, items: {type: string}, description: The ids of your uploads}
              name: {type: string, description: "Default: the first file's name and the time"}
              topics:
                type: array
                items: {type: object, required: [name, query], properties: {name: {type: string}, query: {type: string}}}
              zone: {type: string, default: UTC, description: The zone in which days are counted}
              columns:
                type: object
                additionalProperties: {type: string}
                description: "Columns or JSON paths, for `text`, `time`, `id`, `author`, `language`, `repost`, `split`, `origin`, `latitude` or `longitude`"
              date_order: {type: string, enum: [dmy, mdy, ymd]}
              input_zone: {type: string, description: The zone of times that are written with no offset}
              encoding: {type: string, example: windows-1252}
              home: {type: string, example: AT, description: The country that settles ties between places of one name}
              from: {type: string, format: date}
              to: {type: string, format: date}
              covered: {type: boolean, default: false, description: "Days with no post were collected too, and so are zero"}
              scoring: {type: boolean, default: true, description: False counts posts and authors only}
              signals: {type: array, items: {type: string}, description: "Names from `/api/v1/categories`, whose signals are counted too"}
              sample_days: {type: integer, default: 7, minimum: 0, maximum: 365, description: How long a sample of masked posts is kept}
