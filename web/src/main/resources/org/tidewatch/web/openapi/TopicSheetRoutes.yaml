paths:
  /api/v1/topics/sheet:
    post:
      operationId: readTopicSheet
      summary: Translates an uploaded topic sheet of episomer or epitweetr, of at most 5 MB. It adds no topic
      description: The work's result has `topics`, which are queries by name, `refusals` and `notes`.
      parameters:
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
                encoding: {type: string, nullable: true}
      responses:
        "202": {$ref: "#/components/responses/Work"}
