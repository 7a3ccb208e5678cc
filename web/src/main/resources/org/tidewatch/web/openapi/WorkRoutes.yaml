paths:
  /api/v1/work:
    get:
      operationId: listWork
      summary: Work that waits, runs, or ended in the last week, newest first
      responses:
        "200":
          description: Also that which commands asked for
          content:
            application/json:
              schema: {type: object, properties: {work: {type: array, items: {$ref: "#/components/schemas/Work"}}}}
  /api/v1/work/{id}:
    get:
      operationId: getWork
      summary: How far a piece of work has come
      parameters:
        - $ref: "#/components/parameters/work"
      responses:
        "200": {$ref: "#/components/responses/Work"}
  /api/v1/work/{id}/result:
    get:
      operationId: getWorkResult
      summary: The result of work that is done, for whoever asked for it and for admins
      parameters:
        - $ref: "#/components/parameters/work"
      responses:
        "200": {description: Its fields depend on the kind of work, content: {application/json: {schema: {}}}}
  /api/v1/work/{id}/cancel:
    post:
      operationId: cancelWork
      summary: Stop work that you asked for. An admin can stop any
      parameters:
        - $ref: "#/components/parameters/work"
      responses:
        "200": {$ref: "#/components/responses/Work"}
components:
  parameters:
    work: {name: id, in: path, required: true, schema: {type: integer, format: int64}}
  responses:
    Work:
      description: The work, as it now stands
      content: {application/json: {schema: {$ref: "#/components/schemas/Work"}}}
  schemas:
    Work:
      type: object
      properties:
        id: {type: integer, format: int64}
        kind: {type: string, example: ReplayRequest}
        title: {type: string}
        requested_by: {type: string}
        submitted: {type: string, format: date-time}
        state: {type: string, enum: [waiting, running, cancelling, done, failed, cancelled]}
        in_charge: {type: boolean, description: "Whether you asked for it or are an admin. Others get no notices and no error"}
        dataset: {type: string, nullable: true, description: The data set that it fills}
        done: {type: integer, format: int64}
        total: {type: integer, format: int64, nullable: true, description: "What `done` will reach, once that is known"}
        notices: {type: array, items: {type: string}}
        error: {type: string, nullable: true, description: Why it failed}
        setting: {type: string, nullable: true, description: "The setting to change, if the error names one"}
