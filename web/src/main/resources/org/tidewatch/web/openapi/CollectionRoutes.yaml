paths:
  /api/v1/collection:
    get:
      operationId: getCollection
      summary: The state of a live run's sources, its lag and its alarms
      parameters:
        - $ref: "#/components/parameters/dataset"
      responses:
        "200":
          description: A data set that is not live gets a 400
          content: {application/json: {schema: {$ref: "#/components/schemas/Collection"}}}
components:
  schemas:
    Collection:
      type: object
      properties:
        dataset: {type: string}
        zone: {type: string}
        running: {type: boolean, description: "Collection has ticked in the last 30 seconds"}
        last_tick: {type: string, format: date-time, nullable: true}
        lag_seconds: {type: integer, nullable: true, description: "How far counting is behind the last tick"}
        sources:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              reach: {type: string, enum: [whole, timeline, filtered, topics]}
              state:
                type: string
                enum: [stopped, paused, failing, rejecting, starting, behind, collecting]
                description: >-
                  The first that applies. `paused`: the disk is nearly full. `failing`: silent, unreachable or refusing.
                  `rejecting`: many inputs are unreadable. `starting`: no time is covered yet. `behind`: by over two
                  minutes
              cause: {type: string, nullable: true}
              covered_until: {type: string, format: date-time, nullable: true}
              seconds_behind: {type: integer, nullable: true}
        alarms:
          type: array
          description: Up to 50, the open ones first
          items:
            type: object
            properties:
              kind: {type: string}
              source: {type: string, nullable: true}
              cause: {type: string}
              opened: {type: string, format: date-time}
              closed: {type: string, format: date-time, nullable: true}
        rejects:
          type: array
          description: The latest 10 unreadable inputs that were kept
          items:
            type: object
            properties:
              source: {type: string}
              arrival: {type: string, format: date-time}
              cause: {type: string}
              shape: {type: string, description: "Field names and types, with no values"}
