paths:
  /api/v1/datasets/name:
    put:
      operationId: renameDataSet
      summary: Rename a finished replay. Its id and its manifest stay as they are
      parameters:
        - $ref: "#/components/parameters/dataset"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties: {name: {type: string, maxLength: 200}, replaces: {$ref: "#/components/schemas/Replaces"}}
      responses:
        "204": {description: Renamed}
  /api/v1/datasets/manifest:
    get:
      operationId: getManifest
      summary: How a finished replay was made
      parameters:
        - $ref: "#/components/parameters/dataset"
      responses:
        "200": {description: The file that the command `verify` takes, content: {application/json: {schema: {type: object}}}}
  /api/v1/datasets/verify:
    post:
      operationId: verifyDataSet
      summary: Count a replay's files again, and compare with its manifest. The uploads are removed when the work ends
      description: The work's result lists the `differences`, of which a verified data set has none.
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [uploads], properties: {uploads: {type: array, items: {type: string}}}}
      responses:
        "202": {$ref: "#/components/responses/Work"}
  /api/v1/datasets/delete:
    post:
      operationId: deleteDataSet
      summary: Delete a replay or the demo, with its series, alerts, notes and labels
      parameters:
        - $ref: "#/components/parameters/dataset"
      responses:
        "202": {$ref: "#/components/responses/Work"}
