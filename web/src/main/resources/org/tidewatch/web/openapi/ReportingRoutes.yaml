paths:
  /api/v1/reporting:
    get:
      operationId: getReporting
      summary: How suicide is reported, over time and by news domain
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/language"
        - {name: grain, in: query, schema: {type: string, enum: [day, week], default: day}}
        - {name: from, in: query, schema: {type: string, format: date}, description: "Default: 27 days before `to`"}
        - {name: to, in: query, schema: {type: string, format: date}, description: "Default: the data set's last day"}
        - {name: format, in: query, schema: {type: string, enum: [json, csv], default: json}}
      responses:
        "200":
          description: All figures are uncorrected
          content:
            text/csv:
              schema: {type: string}
            application/json:
              schema:
                type: object
                properties:
                  dataset: {type: string}
                  synthetic: {type: boolean}
                  zone: {type: string}
                  topic: {type: string}
                  source: {type: string}
                  language: {type: string}
                  grain: {type: string}
                  from: {type: string, format: date, nullable: true}
                  to: {type: string, format: date, nullable: true}
                  score_sample: {type: number, nullable: true, description: "The rate of `--score-sample`. The counts of `all`, and posts that match a topic only by a headline, are then those of the sample"}
                  text:
                    nullable: true
                    description: By the posts' own text. Null if no model gave the reporting signals on these days
                    allOf: [{$ref: "#/components/schemas/ReportingFigures"}]
                  held_since: {type: string, format: date-time, nullable: true, description: How far back headlines and domains reach}
                  held:
                    type: object
                    nullable: true
                    description: The posts of these days that are still held. One has a signal if its text or its link's headline has it
                    properties:
                      from: {type: string, format: date-time}
                      estimated: {type: boolean, description: Whether the counts are scaled up from a replay's sample}
                      headlines: {type: integer, description: How many of the posts link to a headline about suicide}
                      figures: {$ref: "#/components/schemas/ReportingFigures"}
                      domains:
                        type: array
                        description: Those that ten authors shared on one day. Counts are rounded to 5, and withheld by the same rule
                        items:
                          type: object
                          properties:
                            domain: {type: string}
                            figures: {$ref: "#/components/schemas/ReportingFigures"}
                  periods:
                    type: array
                    description: A day or week that was not collected is left out
                    items:
                      type: object
                      properties:
                        date: {type: string, format: date}
                        coverage: {type: number}
                        text: {nullable: true, allOf: [{$ref: "#/components/schemas/ReportingFigures"}]}
                        held: {type: number, description: The part of its time whose posts are still held}
                        with_headlines: {nullable: true, allOf: [{$ref: "#/components/schemas/ReportingFigures"}]}
                  validation:
                    type: object
                    description: By signal, what the team's labels of this series measured. Headlines are never labelled
                    additionalProperties:
                      type: object
                      properties:
                        precision: {nullable: true, allOf: [{$ref: "#/components/schemas/Interval"}]}
                        recall: {nullable: true, allOf: [{$ref: "#/components/schemas/Interval"}]}
                        sample: {type: integer, format: int64, nullable: true}
                        reason: {type: string}
components:
  schemas:
    ReportingFigures:
      type: object
      properties:
        total: {type: integer, description: "The suicide-related posts, which are the base of every share"}
        signals:
          type: object
          description: "The three `reporting` signals, `suicide.case`, `suicide.coping` and `suicide.prevention`"
          additionalProperties:
            type: object
            properties:
              count: {type: integer, nullable: true, description: Null if it is withheld}
              share: {type: number, nullable: true, description: "Null then too, and for a base of under ten posts"}
