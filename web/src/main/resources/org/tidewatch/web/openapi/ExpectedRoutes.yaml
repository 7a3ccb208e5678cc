paths:
  /api/v1/expected:
    get:
      operationId: getExpected
      summary: What detection expected of one signal, and its alerts
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/language"
        - $ref: "#/components/parameters/split"
        - $ref: "#/components/parameters/dimensions"
        - {name: signal, in: query, schema: {type: string, default: posts}}
        - {name: unit, in: query, schema: {type: string, enum: [posts, authors], default: posts}}
        - $ref: "#/components/parameters/grain"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
      responses:
        "200":
          description: Gaps, the warm-up, the open day, weeks and over 100 days of hours have no band
          content:
            application/json:
              schema:
                type: object
                properties:
                  bands:
                    type: array
                    items:
                      type: object
                      properties:
                        start: {type: string, format: date-time}
                        version: {type: string}
                        total: {type: integer, nullable: true, description: Divide by it for rates}
                        expected: {type: number}
                        low: {type: number, description: "With `high`, holds 95% of quiet buckets"}
                        high: {type: number}
                  alerts:
                    type: array
                    description: Those of hours and, unless the grain is `hour`, of days
                    items:
                      type: object
                      properties:
                        start: {type: string, format: date-time}
                        date: {type: string, format: date}
                        grain: {type: string, enum: [hour, day]}
                        unit: {type: string, enum: [posts, authors]}
                        observed: {type: integer}
                        expected: {type: number}
                        episode: {type: string}
