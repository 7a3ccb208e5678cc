paths:
  /api/v1/topics:
    parameters:
      - $ref: "#/components/parameters/dataset"
    get:
      operationId: listTopics
      summary: The topics that a data set is asked to count
      responses:
        "200":
          description: By name, without `all`
          content:
            application/json:
              schema:
                type: object
                properties:
                  fixed: {type: string, nullable: true, description: "Why the topics cannot change, if they cannot"}
                  topics:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        query: {type: string}
                        state: {type: string, enum: [counted, starting, stopping]}
                        in_settings: {type: string, nullable: true, description: Its query in the settings file}
                        versions: {type: integer}
    post:
      operationId: addTopic
      summary: Adds a topic
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, query]
              properties:
                name: {type: string, maxLength: 80}
                query: {type: string, maxLength: 30000}
                replaces: {$ref: "#/components/schemas/Replaces"}
      responses:
        "204": {description: Stored. The process that collects takes it up within seconds}
    put:
      operationId: changeTopic
      summary: Changes a topic's query, which starts a new version of its series
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, query]
              properties:
                name: {type: string}
                query: {type: string, maxLength: 30000}
                replaces: {$ref: "#/components/schemas/Replaces"}
      responses:
        "204": {description: Stored}
    delete:
      operationId: removeTopic
      summary: Stops counting a topic, and keeps its series
      parameters:
        - {name: name, in: query, required: true, schema: {type: string}}
      requestBody: {$ref: "#/components/requestBodies/Replaces"}
      responses:
        "204": {description: Removed}
  /api/v1/topics/batch:
    post:
      operationId: addTopics
      summary: Adds several topics, or none if one is refused. One that already has this query is left as it is
      parameters:
        - $ref: "#/components/parameters/dataset"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [topics]
              properties:
                topics: {type: object, additionalProperties: {type: string}, description: Queries by name}
      responses:
        "204": {description: Stored}
  /api/v1/topics/packs:
    get:
      operationId: listPacks
      summary: The ready-made, model-written topics, in their newest editions
      parameters:
        - {name: languages, in: query, schema: {type: string}, description: "Only the words of these, as in `de,en`"}
      responses:
        "200":
          description: To turn one on, add a topic with its name and query
          content:
            application/json:
              schema:
                type: object
                properties:
                  caveat: {type: string, description: To be shown with them}
                  languages: {type: array, items: {type: string}, description: All that the packs have words in}
                  packs:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        description: {type: string}
                        query: {type: string, description: "Such as `pack:heat@1:de+en`"}
                        text: {type: string, description: The query written out}
  /api/v1/topics/check:
    post:
      operationId: checkQuery
      summary: Finds the first fault in a query
      parameters:
        - {name: dataset, in: query, schema: {type: string}, description: Also checks that it knows each region}
      requestBody: {$ref: "#/components/requestBodies/TopicQuery"}
      responses:
        "200":
          description: The fault is null for a good query. Places count UTF-16 units from 0
          content:
            application/json:
              schema:
                type: object
                properties:
                  fault:
                    type: object
                    nullable: true
                    properties: {reason: {type: string}, start: {type: integer}, end: {type: integer}}
  /api/v1/topics/preview:
    post:
      operationId: previewQuery
      summary: What a query matches among the posts that are held
      parameters:
        - $ref: "#/components/parameters/dataset"
      requestBody: {$ref: "#/components/requestBodies/TopicQuery"}
      responses:
        "200":
          description: From a random 80,000 posts or so at most
          content:
            application/json:
              schema:
                type: object
                properties:
                  sources: {type: array, items: {type: string}}
                  scanned: {type: integer, description: Posts that were read}
                  found: {type: integer, description: Matches among them}
                  posts: {type: integer, format: int64, description: What `scanned` stands for}
                  matches: {type: integer, format: int64, description: What `found` stands for}
                  grain: {type: string, enum: [hour, day, week]}
                  timeline:
                    type: array
                    items:
                      type: object
                      properties:
                        start: {type: string, format: date-time}
                        matches: {type: integer, format: int64}
                        posts: {type: integer, format: int64, description: 0 where none is held}
                  words:
                    type: array
                    items:
                      type: object
                      properties:
                        word: {type: string}
                        share: {type: number, description: Of the matches}
                        elsewhere: {type: number, description: Of the other posts}
  /api/v1/topics/examples:
    post:
      operationId: getQueryExamples
      summary: Up to ten random matches, masked. The viewing is logged
      parameters:
        - $ref: "#/components/parameters/dataset"
      requestBody: {$ref: "#/components/requestBodies/TopicQuery"}
      responses:
        "200":
          description: Text only
          content:
            application/json:
              schema: {type: object, properties: {texts: {type: array, items: {type: string}}}}
components:
  requestBodies:
    TopicQuery:
      required: true
      content:
        application/json:
          schema: {type: object, required: [query], properties: {query: {type: string}}}
