paths:
  /api/v1/outcomes:
    post:
      operationId: addOutcome
      summary: Read an outcome from an uploaded table of at most 20 MB and 40,000 dates
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [upload, name]
              properties:
                upload: {type: string}
                name: {type: string, maxLength: 80}
                replace: {type: boolean, nullable: true, description: Whether it may take the place of an outcome of that name}
                column: {type: string, nullable: true, description: Needed if several columns hold numbers}
                total: {type: string, nullable: true, description: Makes the values a share of this column}
                sheet: {type: string, nullable: true}
                where: {type: object, nullable: true, additionalProperties: {type: string}, description: "What a row must hold, by column"}
                date_column: {type: string, nullable: true}
                date_order: {type: string, nullable: true, description: "`dmy`, `mdy` or `ymd`"}
                decimal_mark: {type: string, nullable: true, description: "`point` or `comma`"}
                dated: {type: string, nullable: true, description: "Whether a date is the `start` or the `end` of its period"}
                encoding: {type: string, nullable: true}
      responses:
        "202": {$ref: "#/components/responses/Work"}
