paths:
  /api/v1/label-tables:
    get:
      operationId: listLabelTables
      summary: The labelled tables that were brought to correct one series, newest first
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/language"
        - $ref: "#/components/parameters/split"
        - $ref: "#/components/parameters/dimensions"
      responses:
        "200":
          description: With what a correction assumes of how their posts were sampled
          content:
            application/json:
              schema:
                type: object
                properties:
                  assumption: {type: string}
                  tables:
                    type: array
                    items:
                      type: object
                      properties:
                        id: {type: integer, format: int64}
                        name: {type: string}
                        version: {type: string, description: The one version of the series that it corrects}
                        rows: {type: integer}
                        author: {type: string}
                        added: {type: string, format: date-time}
                        signals:
                          type: array
                          items:
                            type: object
                            properties:
                              signal: {type: string}
                              status: {type: string, enum: [corrected, at_least, uncorrected]}
                              reason: {type: string}
    post:
      operationId: addLabelTable
      summary: Correct a series with an uploaded table of labelled texts
      description: At most 200,000 rows. They are scored with the series' own model, and only counts are kept.
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/language"
        - $ref: "#/components/parameters/split"
        - $ref: "#/components/parameters/dimensions"
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [upload]
              properties:
                upload: {type: string}
                task: {type: string, nullable: true, description: "Needed for a signal of your own, or if the labels fit several tasks"}
                map: {type: object, nullable: true, additionalProperties: {type: string}, description: "From a label to a signal or `none`"}
                text_column: {type: string, nullable: true}
                label_column: {type: string, nullable: true}
                weight_column: {type: string, nullable: true}
                encoding: {type: string, nullable: true}
      responses:
        "202": {$ref: "#/components/responses/Work"}
  /api/v1/label-tables/{id}:
    delete:
      operationId: deleteLabelTable
      summary: Delete a labelled table
      parameters:
        - $ref: "#/components/parameters/dataset"
        - {name: id, in: path, required: true, schema: {type: integer, format: int64}}
      responses:
        "204": {description: Deleted}
