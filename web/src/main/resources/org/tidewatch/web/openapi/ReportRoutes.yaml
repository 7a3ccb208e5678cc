paths:
  /api/v1/overview:
    get:
      operationId: getOverview
      summary: The last seven finished days, against the weeks before them
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/language"
        - $ref: "#/components/parameters/split"
        - $ref: "#/components/parameters/dimensions"
      responses:
        "200":
          description: The dates are null until a day is over
          content:
            application/json:
              schema:
                type: object
                properties:
                  from: {type: string, format: date, nullable: true}
                  to: {type: string, format: date, nullable: true}
                  days: {type: integer, description: How many of the seven count for being 90% collected}
                  signals:
                    type: object
                    additionalProperties:
                      type: object
                      properties:
                        count: {type: integer}
                        base: {$ref: "#/components/schemas/Base"}
                        rate: {$ref: "#/components/schemas/WeeklyRate"}
                        comparison: {nullable: true, allOf: [{$ref: "#/components/schemas/WeeklyComparison"}]}
                  scoring:
                    type: object
                    nullable: true
                    description: >-
                      How many posts went unscored. It is of the first period that is not sound, or else of the first:
                      the whole of a replay, the last seven days with the open one, and each of those days. Null if no model was run
                    properties:
                      from: {type: string, format: date}
                      to: {type: string, format: date}
                      posts: {type: integer}
                      unscored: {type: integer, description: Those that no built-in task scored}
                      sample: {$ref: "#/components/schemas/Sampled"}
                      languages: {type: object, additionalProperties: {type: integer}, description: "Of the unscored posts, as far as known. `und` has those with no text"}
                      sound: {type: boolean, description: "False from a fifth of the posts, or half of one day's"}
                  gaps:
                    type: array
                    description: The runs of finished days that were not fully collected, in all of a replay or the last 14 weeks of a stream
                    items:
                      type: object
                      properties:
                        from: {type: string, format: date}
                        to: {type: string, format: date}
                        status: {type: string, enum: [missing, partial]}
                  detection_behind: {type: boolean, description: Whether detection trails counting by over a day}
                  provisional_days: {type: integer, description: "What is in `warming_up` with at most this many days gives provisional alerts. 0 unless the data set is live"}
                  history:
                    type: array
                    description: The archives that live sources were seeded from, or were to be
                    items:
                      type: object
                      properties:
                        source: {type: string}
                        state: {type: string, enum: [counting, waiting, used, refused, failed]}
                        text: {type: string}
                  warming_up:
                    type: object
                    description: The topics that have not warmed up, as "scoring of TOPIC" those that can only on their posts, and as "signal NAME" the tasks and signal files that began later, with the days that each still needs
                    additionalProperties: {type: integer}
  /api/v1/bulletin:
    get:
      operationId: getBulletin
      summary: A week's report, with small counts withheld and the rest rounded
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/topic"
        - {name: source, in: query, schema: {type: string}, description: "`*`, or a source that is not part of that sum"}
        - {name: week, in: query, schema: {type: string, format: date}, description: Any day of a week that is over}
      responses:
        "200":
          description: "`issue` is null until a week is over"
          content:
            application/json:
              schema:
                type: object
                properties:
                  topic: {type: string}
                  source: {type: string}
                  available: {type: array, items: {type: string, format: date}, description: "Mondays, newest first"}
                  text: {$ref: "#/components/schemas/BulletinText"}
                  least: {type: integer, description: The fewest people that a published count stands for}
                  rounding: {type: integer}
                  issue: {nullable: true, allOf: [{$ref: "#/components/schemas/BulletinIssue"}]}
  /api/v1/bulletin/text:
    put:
      operationId: setBulletinText
      summary: Set the publisher and the help line of a data set's bulletins
      parameters:
        - $ref: "#/components/parameters/dataset"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/BulletinText"
                - {type: object, properties: {replaces: {$ref: "#/components/schemas/Replaces"}}}
      responses:
        "204": {description: Saved}
components:
  schemas:
    WeeklyRate:
      type: object
      properties:
        value: {type: number, description: "The uncorrected share of scored posts; for `posts`, posts per collected day"}
        corrected: {type: object, nullable: true, description: "As in /signals, with `rate`, `low` and `high`"}
    WeeklyComparison:
      type: object
      properties:
        usual: {$ref: "#/components/schemas/WeeklyRate"}
        weeks: {type: integer, description: "How many earlier weeks `usual` is the median of"}
        direction: {type: string, enum: [lower, similar, higher]}
    BulletinText:
      type: object
      required: [publisher, help]
      properties:
        publisher: {type: string, maxLength: 120}
        help: {type: string, maxLength: 600, description: Where readers can find help}
    BulletinIssue:
      type: object
      properties:
        name: {type: string, example: 2021-W01}
        sealed: {type: boolean, description: Whether late posts and deletions can no longer change it}
        query: {type: string}
        model: {type: string}
        method: {type: string}
        judged_days: {type: integer, description: How many of its days detection could judge}
        days:
          type: array
          items: {type: object, properties: {date: {type: string, format: date}, coverage: {type: number}}}
        weeks:
          type: array
          description: Twelve earlier weeks, and then the bulletin's own
          items:
            type: object
            properties:
              start: {type: string, format: date}
              coverage: {type: number}
              new_version: {type: boolean}
              seeded: {type: boolean, description: Whether it was counted from an archive}
              sampled: {type: boolean, description: "Present if its signals were counted in a sample of its posts"}
              signals:
                type: object
                additionalProperties:
                  type: object
                  properties:
                    state: {type: string, enum: [shown, small, protecting], description: "A withheld category of suicide or sentiment is always `protecting`, whether or not it is small"}
                    count: {type: integer, nullable: true}
                    total: {type: integer, nullable: true}
                    rate: {nullable: true, allOf: [{$ref: "#/components/schemas/WeeklyRate"}]}
                    interval: {type: object, properties: {low: {type: number}, high: {type: number}}, description: "The 95% interval of a share in a sample"}
        comparisons: {type: object, additionalProperties: {$ref: "#/components/schemas/WeeklyComparison"}}
        episodes:
          type: array
          items:
            type: object
            properties:
              from: {type: string, format: date}
              to: {type: string, format: date}
              signals: {type: array, items: {type: string}}
              local: {type: boolean, description: Whether it was limited to some places}
              where: {type: array, items: {$ref: "#/components/schemas/Where"}, description: Empty for signals about suicide}
              verdict: {type: string, nullable: true, description: "`real` or `false`, once the team has closed it"}
