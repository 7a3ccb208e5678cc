paths:
  /api/v1/outcomes:
    get:
      operationId: listOutcomes
      summary: The series from outside that the team has uploaded, by name
      responses:
        "200":
          description: Without their values
          content:
            application/json:
              schema: {type: object, properties: {outcomes: {type: array, items: {$ref: "#/components/schemas/OutcomeSeries"}}}}
  /api/v1/outcomes/{id}:
    get:
      operationId: getOutcome
      summary: An outcome with its values
      parameters:
        - $ref: "#/components/parameters/outcome"
      responses:
        "200":
          description: A period that is missing has no entry
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/OutcomeSeries"
                  - type: object
                    properties:
                      values:
                        type: array
                        items:
                          type: object
                          properties:
                            first_day: {type: string, format: date}
                            last_day: {type: string, format: date}
                            value: {type: number}
                            base: {type: number, description: Its weight when values are pooled}
    delete:
      operationId: deleteOutcome
      summary: Delete an outcome
      parameters:
        - $ref: "#/components/parameters/outcome"
      responses:
        "204": {description: Deleted}
  /api/v1/outcomes/{id}/association:
    get:
      operationId: associate
      summary: Relate a signal to an outcome, as the command `associate` does
      description: It takes the signal's whole days, uncorrected, within one version and at most 7,500 days.
      parameters:
        - $ref: "#/components/parameters/outcome"
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/language"
        - $ref: "#/components/parameters/split"
        - $ref: "#/components/parameters/dimensions"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - {name: signal, in: query, schema: {type: string, default: posts}}
        - {name: measure, in: query, schema: {type: string, enum: [share, count]}, description: "By default `share`, and `count` for `posts`"}
        - {name: lags, in: query, schema: {type: integer, minimum: 0, maximum: 14, default: 0}, description: The last of the lags from 0}
        - {name: weekly, in: query, schema: {type: boolean, default: false}, description: Pools a daily outcome into ISO weeks}
        - {name: log, in: query, schema: {type: boolean, default: false}, description: Gives effects in percent}
        - {name: counts, in: query, schema: {type: boolean, default: false}, description: "Fits a negative-binomial model, which suits small counts"}
      responses:
        "200":
          description: The effects, and the same in words
          content:
            application/json:
              schema:
                type: object
                properties:
                  headline: {type: string}
                  findings: {type: array, items: {type: string}}
                  basis: {type: array, items: {type: string}}
                  warnings: {type: array, items: {type: string}}
                  limits: {type: array, items: {type: string}}
                  synthetic: {type: boolean}
                  effects:
                    type: array
                    items:
                      type: object
                      properties:
                        term: {type: string}
                        effect: {type: number}
                        low: {type: number}
                        high: {type: number}
                        unit: {type: string}
                        p: {type: number}
                        adjusted_p: {type: number}
                        coefficient: {type: number}
                        standard_error: {type: number}
components:
  parameters:
    outcome: {name: id, in: path, required: true, schema: {type: integer, format: int64}}
  schemas:
    OutcomeSeries:
      type: object
      properties:
        id: {type: integer, format: int64}
        name: {type: string}
        file: {type: string}
        amount_name: {type: string}
        percent: {type: boolean}
        period: {type: string, description: "Such as `day`, `week` or `month`"}
        first_day: {type: string, format: date}
        last_day: {type: string, format: date}
        periods: {type: integer, description: How many have a value}
        author: {type: string}
        added: {type: string, format: date-time}
