paths:
  /api/v1/verdicts:
    get:
      operationId: getVerdicts
      summary: How many episodes the team found real, by the kind and severity that they now have
      parameters:
        - $ref: "#/components/parameters/dataset"
        - {name: topic, in: query, schema: {type: string}, description: Only episodes with an alert in it}
        - {name: from, in: query, schema: {type: string, format: date}, description: Only episodes that opened on this day or later}
        - {name: to, in: query, schema: {type: string, format: date}, description: Only episodes that opened on this day or earlier}
        - {name: format, in: query, schema: {type: string, enum: [json, csv]}}
      responses:
        "200":
          description: Each kind and severity that has episodes, then each kind, each severity and the whole
          content:
            text/csv: {schema: {type: string}}
            application/json:
              schema:
                type: object
                properties:
                  dataset: {type: string}
                  synthetic: {type: boolean}
                  rows:
                    type: array
                    items:
                      type: object
                      properties:
                        kind: {type: string, nullable: true, description: Null for every kind}
                        severity: {type: string, nullable: true, description: Null for every severity}
                        judged: {type: integer}
                        real: {type: integer}
                        false_alarms: {type: integer}
                        share_real: {type: number, nullable: true, description: Of the judged}
                        unjudged: {type: integer, description: Those that stand and have no verdict}
                        withdrawn: {type: integer, description: Those that were withdrawn and have no verdict}
