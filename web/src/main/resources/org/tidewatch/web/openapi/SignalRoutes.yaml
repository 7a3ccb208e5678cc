paths:
  /api/v1/categories:
    get:
      operationId: listCategories
      summary: The team's own categories, each with the signal that was made for it
      parameters:
        - {name: dataset, in: query, schema: {type: string}, description: Also says which of them this data set counts}
      responses:
        "200":
          description: By name
          content:
            application/json:
              schema: {type: object, properties: {categories: {type: array, items: {$ref: "#/components/schemas/Category"}}}}
  /api/v1/categories/{name}:
    parameters:
      - $ref: "#/components/parameters/categoryName"
    get:
      operationId: getCategory
      summary: A category with its samples in every data set
      parameters:
        - $ref: "#/components/parameters/dataset"
      responses:
        "200":
          description: Holds nothing of any one post
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Category"
                  - type: object
                    properties:
                      revision: {type: integer, format: int64, description: "The sum of the samples' revisions"}
                      labels_changed: {type: boolean, description: Since the signal was trained}
                      least: {type: integer, description: "The posts that must have a label, and that must lack it, to train on it and to measure it"}
                      samples:
                        type: array
                        description: "They are labelled through `/api/v1/samples/{id}`"
                        items:
                          type: object
                          properties:
                            id: {type: integer, format: int64}
                            dataset: {type: string}
                            dataset_name: {type: string}
                            purpose: {type: string, enum: [training, picked, test]}
                            size: {type: integer}
                            labelled: {type: integer}
                            lost: {type: integer, description: Labelled posts whose text is no longer held}
                            closed: {type: boolean}
    put:
      operationId: saveCategory
      summary: Adds or changes a category. Once it has samples, only its wording can change
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [definition]
              properties:
                definition: {$ref: "#/components/schemas/CategoryDefinition"}
                replaces: {$ref: "#/components/schemas/Replaces"}
      responses:
        "204": {description: Saved. A signal that no longer follows from it is dropped}
    delete:
      operationId: deleteCategory
      summary: Deletes a category with its signal, samples and labels, unless it is being counted. `replaces` is its `revision`
      requestBody: {$ref: "#/components/requestBodies/Replaces"}
      responses:
        "204": {description: Deleted}
  /api/v1/categories/{name}/signal.json:
    parameters:
      - $ref: "#/components/parameters/categoryName"
    get:
      operationId: downloadSignal
      summary: The signal file, as `--signal` reads it
      responses:
        "200": {description: The file, content: {application/json: {schema: {type: object}}}}
  /api/v1/categories/{name}/samples:
    parameters:
      - $ref: "#/components/parameters/categoryName"
      - $ref: "#/components/parameters/dataset"
    post:
      operationId: drawCategorySample
      summary: Draws random posts to train on, or to test on. No post is ever in both
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [purpose, size]
              properties:
                purpose: {type: string, enum: [training, test]}
                size: {type: integer, minimum: 10, maximum: 5000}
      responses:
        "201":
          description: Drawn
          content: {application/json: {schema: {type: object, properties: {id: {type: integer, format: int64}}}}}
  /api/v1/categories/{name}/pick:
    parameters:
      - $ref: "#/components/parameters/categoryName"
      - $ref: "#/components/parameters/dataset"
    post:
      operationId: pickPosts
      summary: Picks the posts that the signal would learn most from. The work's result is the id of their sample
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "202": {description: Queued, content: {application/json: {schema: {$ref: "#/components/schemas/Work"}}}}
  /api/v1/categories/{name}/make:
    parameters:
      - $ref: "#/components/parameters/categoryName"
      - $ref: "#/components/parameters/dataset"
    post:
      operationId: makeSignal
      summary: Trains the signal, or makes it from its words or descriptions and tries it on this data set's posts
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      responses:
        "202": {description: Queued, content: {application/json: {schema: {$ref: "#/components/schemas/Work"}}}}
  /api/v1/categories/{name}/examples:
    parameters:
      - $ref: "#/components/parameters/categoryName"
    post:
      operationId: getSignalExamples
      summary: Masked posts that a dictionary or zero-shot signal counted when it was tried. The viewing is logged
      responses:
        "200":
          description: A label has none unless ten authors stand behind it
          content:
            application/json:
              schema:
                type: object
                properties:
                  examples: {type: array, items: {type: object, properties: {label: {type: string}, texts: {type: array, items: {type: string}}}}}
  /api/v1/categories/{name}/counting:
    parameters:
      - $ref: "#/components/parameters/categoryName"
      - $ref: "#/components/parameters/dataset"
    put:
      operationId: countSignal
      summary: Has a live run or the demo count the signal from now on. `replaces` is the `made` of its report
      requestBody: {$ref: "#/components/requestBodies/Replaces"}
      responses:
        "204": {description: "The run takes it up within seconds, or at its next start"}
    delete:
      operationId: stopCountingSignal
      summary: Stops counting the signal. Its past counts stay
      responses:
        "204": {description: Removed}
components:
  parameters:
    categoryName: {name: name, in: path, required: true, schema: {type: string, pattern: "^[a-z][a-z0-9_]{0,39}$"}}
  schemas:
    CategoryDefinition:
      type: object
      required: [kind]
      properties:
        kind: {type: string, enum: [labels, dictionary, zero_shot]}
        description: {type: string}
        guide: {type: string, description: "For the coders, a rule on each line"}
        exclusive: {type: boolean, description: Whether every post gets exactly one label}
        labels: {type: array, maxItems: 9, items: {type: object, required: [name], properties: {name: {type: string}, meaning: {type: string}}}}
        words: {type: array, maxItems: 500, items: {type: string}, description: "A dictionary's"}
        query: {type: string, description: "That of a topic, which limits the signal to its posts. Empty for all posts"}
    Category:
      type: object
      properties:
        name: {type: string}
        definition: {$ref: "#/components/schemas/CategoryDefinition"}
        counting:
          type: object
          nullable: true
          description: Null unless the data set is asked to count it
          properties:
            state: {type: string, enum: [waiting, counted, refused]}
            newest: {type: boolean, description: False if the signal was changed after it was added}
            refusal: {type: string, nullable: true}
        report:
          type: object
          nullable: true
          description: Null until the signal is made
          properties:
            made: {type: string, format: date-time}
            data_set: {type: string, description: The names of those that its posts came from}
            tried: {type: integer, description: The posts that the shares rest on}
            shares: {type: array, items: {type: object, properties: {label: {type: string}, posts: {type: integer}, share: {$ref: "#/components/schemas/Interval"}}}}
            notes: {type: array, items: {type: string}}
            quality: {$ref: "#/components/schemas/SignalQuality"}
    SignalQuality:
      type: object
      nullable: true
      description: Of a trained signal, on the test samples
      properties:
        labelling: {type: string, description: Names the state of the labels}
        random: {type: integer, description: Random posts that it learned from}
        picked: {type: integer, description: Picked posts that it learned from}
        tested: {type: integer}
        skipped: {type: integer, description: Test posts that every coder passed over}
        lost: {type: integer, description: Labelled posts whose text was no longer held}
        labels:
          type: array
          items:
            type: object
            properties:
              label: {type: string}
              found: {type: integer, description: Test posts to which the coders gave it}
              measured:
                type: object
                nullable: true
                description: Null where the test posts are too few
                properties:
                  given: {$ref: "#/components/schemas/Interval"}
                  counted: {$ref: "#/components/schemas/Interval"}
                  signal: {$ref: "#/components/schemas/SignalHits"}
                  baseline: {$ref: "#/components/schemas/SignalHits"}
                  gain: {$ref: "#/components/schemas/Interval"}
    SignalHits:
      type: object
      properties:
        precision: {$ref: "#/components/schemas/Interval"}
        recall: {$ref: "#/components/schemas/Interval"}
        f1: {$ref: "#/components/schemas/Interval"}
