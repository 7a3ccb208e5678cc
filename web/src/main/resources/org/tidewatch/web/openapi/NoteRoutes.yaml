paths:
  /api/v1/notes:
    get:
      operationId: listChartNotes
      summary: The team's notes on charts, by date
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
      responses:
        "200":
          description: Those of every topic
          content:
            application/json:
              schema:
                type: object
                properties:
                  notes:
                    type: array
                    items:
                      allOf:
                        - $ref: "#/components/schemas/ChartNote"
                        - type: object
                          properties:
                            id: {type: integer}
                            author: {type: string, description: Who wrote it last}
                            written: {type: string, format: date-time}
    post:
      operationId: addChartNote
      summary: Add a note to a day
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ChartNote"}}}
      responses:
        "201":
          description: Added
          content: {application/json: {schema: {type: object, properties: {id: {type: integer}}}}}
  /api/v1/notes/{id}:
    put:
      operationId: replaceChartNote
      summary: Change a note
      parameters:
        - $ref: "#/components/parameters/dataset"
        - {name: id, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/ChartNote"
                - {type: object, properties: {replaces: {$ref: "#/components/schemas/Replaces"}}}
      responses:
        "204": {description: Changed}
    delete:
      operationId: deleteChartNote
      summary: Delete a note
      parameters:
        - $ref: "#/components/parameters/dataset"
        - {name: id, in: path, required: true, schema: {type: integer}}
      requestBody: {$ref: "#/components/requestBodies/Replaces"}
      responses:
        "204": {description: Deleted}
components:
  schemas:
    ChartNote:
      type: object
      required: [date, text]
      properties:
        date: {type: string, format: date}
        topic: {type: string, nullable: true, description: Null for the charts of every topic}
        text: {type: string, maxLength: 500}
