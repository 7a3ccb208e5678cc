paths:
  /api/v1/themes:
    get:
      operationId: listThemes
      summary: A topic's themes on one day or in one hour, by rank
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/themeTopic"
        - {name: date, in: query, schema: {type: string, format: date}, description: "Default: the last day with themes"}
        - {name: hour, in: query, schema: {type: string, format: date-time}, description: "In place of `date`: the `start` of one of `hours`"}
      responses:
        "200":
          description: Emerging themes come first, and among them those rich in suicide content, fear or sadness
          content:
            application/json:
              schema:
                type: object
                properties:
                  dataset: {type: string}
                  synthetic: {type: boolean}
                  zone: {type: string}
                  topic: {type: string}
                  first: {type: string, format: date, nullable: true, description: "With `last`, the days on which themes were looked for. Null if they never were"}
                  last: {type: string, format: date, nullable: true}
                  period:
                    nullable: true
                    description: Null if themes were not looked for on that day or in that hour
                    allOf: [{$ref: "#/components/schemas/ThemePeriod"}]
                  hours:
                    type: array
                    description: That day's hours with ten posts or more. A live run keeps them for 14 days
                    items: {$ref: "#/components/schemas/ThemePeriod"}
                  themes: {type: array, items: {$ref: "#/components/schemas/Theme"}}
  /api/v1/themes/emerging:
    get:
      operationId: listEmergingThemes
      summary: The emerging themes of some days that are not muted, the latest day first
      parameters:
        - $ref: "#/components/parameters/dataset"
        - {name: topic, in: query, schema: {type: string}, description: "Default: every topic"}
        - {name: from, in: query, schema: {type: string, format: date}, description: "Default: six days before `to`"}
        - {name: to, in: query, schema: {type: string, format: date}, description: "Default: the data set's last day"}
      responses:
        "200":
          description: At most 500
          content:
            application/json:
              schema:
                type: object
                properties:
                  dataset: {type: string}
                  synthetic: {type: boolean}
                  from: {type: string, format: date, nullable: true}
                  to: {type: string, format: date, nullable: true}
                  judged: {type: boolean, description: "Whether a theme could have been emerging on any of these days. If not, an empty list says nothing"}
                  truncated: {type: boolean}
                  themes: {type: array, items: {$ref: "#/components/schemas/Theme"}}
  /api/v1/themes/muted:
    get:
      operationId: listMutedThemes
      summary: The themes that the team has muted, the latest first
      parameters: [{$ref: "#/components/parameters/dataset"}]
      responses:
        "200":
          description: Each has the words that it had then
          content:
            application/json:
              schema:
                type: object
                properties:
                  mutes:
                    type: array
                    items:
                      type: object
                      properties:
                        theme: {type: string}
                        words: {type: array, items: {type: string}}
                        author: {type: string}
                        muted: {type: string, format: date-time}
  /api/v1/themes/{id}:
    get:
      operationId: getTheme
      summary: One theme on one day, with its authors over time
      parameters:
        - $ref: "#/components/parameters/theme"
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/themeTopic"
        - $ref: "#/components/parameters/themeDate"
      responses:
        "200":
          description: "`days` has four weeks before and after, and `hours` that day. Those whose themes were not looked for are left out"
          content:
            application/json:
              schema:
                type: object
                properties:
                  dataset: {type: string}
                  synthetic: {type: boolean}
                  zone: {type: string}
                  period: {$ref: "#/components/schemas/ThemePeriod"}
                  theme: {$ref: "#/components/schemas/Theme"}
                  place_names: {type: object, additionalProperties: {type: string}, description: By the codes in its mix}
                  days: {type: array, items: {$ref: "#/components/schemas/ThemePoint"}}
                  hours: {type: array, items: {$ref: "#/components/schemas/ThemePoint"}}
  /api/v1/themes/{id}/examples:
    post:
      operationId: viewThemeExamples
      summary: Up to 20 masked posts of the theme on one day, drawn at random
      description: Each call is written to the audit log. Show a content warning first.
      parameters:
        - $ref: "#/components/parameters/theme"
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/themeTopic"
        - $ref: "#/components/parameters/themeDate"
      responses:
        "200":
          description: Empty unless posts of ten of its authors are still held
          content:
            application/json:
              schema:
                type: object
                properties:
                  examples:
                    type: array
                    items:
                      type: object
                      properties:
                        text: {type: string}
                        source: {type: string}
                        copies: {type: integer, description: About how many posts repeat it; 1 if it stands alone}
  /api/v1/themes/{id}/mute:
    parameters: [{$ref: "#/components/parameters/theme"}, {$ref: "#/components/parameters/dataset"}]
    put:
      operationId: muteTheme
      summary: Mute a theme. It is still listed, but raises no new alert and is in no digest
      responses:
        "204": {description: It is muted}
    delete:
      operationId: unmuteTheme
      summary: Take a theme's mute back
      responses:
        "204": {description: It is not muted}
components:
  parameters:
    theme: {name: id, in: path, required: true, schema: {type: string, example: t0123456789ab}}
    themeTopic: {name: topic, in: query, schema: {type: string, default: all}}
    themeDate: {name: date, in: query, schema: {type: string, format: date}, description: "Default: the last day that has it"}
  schemas:
    ThemePeriod:
      type: object
      properties:
        date: {type: string, format: date}
        start: {type: string, format: date-time}
        posts: {type: integer, description: "The topic's posts with a text that may be read. Reposts are not among them"}
        read: {type: integer, description: "Below `posts` only where a random part was read, and then posts and authors are estimates"}
        judged: {type: boolean, description: Whether there was enough past for a theme to be emerging}
        closed: {type: boolean, description: False while a day's themes may still change}
    Theme:
      type: object
      properties:
        id: {type: string, description: Lasts from day to day}
        topic: {type: string}
        date: {type: string, format: date}
        rank: {type: integer}
        words: {type: array, items: {type: string}, description: "The most telling first, each from ten authors. May be empty"}
        posts: {type: integer}
        total: {type: integer, description: The posts that its own are a share of}
        authors: {type: integer, description: "Where posts have no author, each distinct text counts as one"}
        expected_authors: {type: number, nullable: true, description: Null with too little past}
        emerging: {type: boolean}
        strength: {type: number, description: Roughly standard deviations above its past}
        muted: {type: boolean}
        episode: {type: string, nullable: true, description: "That of its alert on this day, whose signal is `theme.` and its id"}
        mix:
          type: object
          description: A part is listed only if ten authors stand behind it
          properties:
            concern: {type: string, enum: [suicide, fear_or_sadness, none]}
            signals: {type: array, items: {$ref: "#/components/schemas/ThemeShare"}}
            languages: {type: array, items: {$ref: "#/components/schemas/ThemeShare"}}
            places: {type: array, items: {$ref: "#/components/schemas/ThemeShare"}}
        query:
          type: object
          nullable: true
          description: A query for a topic, tried on a random part of the day's posts. Null for an hour, with no words, and in a replay with no sample
          properties:
            query: {type: string}
            caught: {type: integer, description: Of `posts` from the theme}
            posts: {type: integer}
            others_caught: {type: integer, description: Of `others` from outside it}
            others: {type: integer}
        coordination:
          nullable: true
          description: "Null for an hour, and for a theme that is not emerging in a replay with no sample"
          allOf: [{$ref: "#/components/schemas/Coordination"}]
    ThemeShare:
      type: object
      properties:
        name: {type: string}
        posts: {type: integer}
        base: {type: integer, description: "The theme's posts that were read or, for a signal, those that its task scored"}
    ThemePoint:
      type: object
      description: Its figures are null where it was no theme. A few people may still have written of it
      properties:
        date: {type: string, format: date}
        start: {type: string, format: date-time}
        total: {type: integer}
        posts: {type: integer, nullable: true}
        authors: {type: integer, nullable: true}
        expected_authors: {type: number, nullable: true}
        emerging: {type: boolean}
