paths:
  /api/v1/map:
    get:
      operationId: getMap
      summary: One signal in every country, or in every region of one, for up to 120 days or 53 weeks
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/language"
        - {name: signal, in: query, schema: {type: string, default: posts}}
        - name: kind
          in: query
          schema: {type: string, enum: [place, origin]}
          description: The places that posts name, or where they come from. By default `origin`, if any country has a figure
        - {name: area, in: query, schema: {type: string}, description: "`world` or a country's code. By default the home country, or else the world"}
        - {name: grain, in: query, schema: {type: string, enum: [day, week], default: day}}
        - $ref: "#/components/parameters/to"
      responses:
        "200":
          description: There are no frames if the series was never counted by this kind of place
          content:
            application/json:
              schema:
                type: object
                properties:
                  topic: {type: string}
                  signal: {type: string}
                  kinds: {type: array, items: {type: string}, description: Those that the series is counted by}
                  kind: {type: string}
                  area: {$ref: "#/components/schemas/MapPlace"}
                  countries: {type: array, items: {$ref: "#/components/schemas/MapPlace"}, description: Those with a figure and the home country}
                  places: {type: array, items: {$ref: "#/components/schemas/MapPlace"}, description: All of the area's}
                  grain: {type: string}
                  share_of:
                    type: string
                    enum: [place, topic]
                    description: A share is of the place's own posts or, for a volume with no other base, of the topic's posts everywhere
                  least: {type: integer, description: The fewest people that a place's figure stands for}
                  frames: {type: array, items: {$ref: "#/components/schemas/MapFrame"}}
  /api/v1/map/outlines:
    get:
      operationId: getOutlines
      summary: The shapes of the world's countries, or of one country's regions
      parameters:
        - {name: area, in: query, schema: {type: string, default: world}}
      responses:
        "200":
          description: >-
            Rings by code, filled by the even-odd rule. A ring is longitude and latitude in thousandths of a degree: its
            first point, and then the step to each next one. Land in no known region has its country's code
          content:
            application/json:
              schema: {type: object, additionalProperties: {type: array, items: {type: array, items: {type: integer}}}}
components:
  schemas:
    MapPlace:
      type: object
      properties:
        code: {type: string}
        name: {type: string}
        own: {type: boolean, description: A region from the settings. It has no outline and overlaps others}
    MapFrame:
      type: object
      properties:
        start: {type: string, format: date}
        coverage: {type: number, description: Zero if the signal was not counted by place. Every place is then missing}
        open: {type: boolean, description: The day or week is not over}
        provisional: {type: boolean}
        posts: {type: integer, nullable: true, description: All of the topic's}
        placed: {type: integer, nullable: true, description: Those that have a place of this kind}
        around: {nullable: true, allOf: [{$ref: "#/components/schemas/MapFigure"}], description: "Of the country, or of all posts that have a place"}
        figures:
          type: object
          additionalProperties: {$ref: "#/components/schemas/MapFigure"}
          description: By code. A place that has none is withheld
    MapFigure:
      type: object
      properties:
        count: {type: integer, description: The posts with the signal}
        total: {type: integer, description: What the share is of}
        posts: {type: integer, description: The topic's posts in the place}
        unscored: {type: integer}
        sample: {$ref: "#/components/schemas/Sampled"}
        share: {type: number, nullable: true, description: Null for a total under ten}
        smoothed_share: {type: number, nullable: true, description: By empirical Bayes}
        expected: {type: number, nullable: true, description: "Null in a warm-up, in a gap, and until the day or week is over"}
        ratio: {type: number, nullable: true, description: The count over what was expected}
        smoothed_ratio: {type: number, nullable: true}
