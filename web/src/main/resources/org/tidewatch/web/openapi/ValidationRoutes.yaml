paths:
  /api/v1/samples:
    parameters:
      - $ref: "#/components/parameters/dataset"
    get:
      operationId: listSamples
      summary: The samples that were drawn to check a model
      responses:
        "200":
          description: Newest first
          content:
            application/json:
              schema:
                type: object
                properties:
                  held:
                    type: object
                    nullable: true
                    description: The time whose posts can be drawn from
                    properties: {from: {type: string, format: date-time}, to: {type: string, format: date-time}}
                  samples: {type: array, items: {$ref: "#/components/schemas/LabelSample"}}
    post:
      operationId: drawSample
      summary: Draws a random sample of one series' posts, stratified by the model's decision
      parameters:
        - $ref: "#/components/parameters/idempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [task]
              properties:
                task: {type: string, description: "`toxicity`, `emotion`, `sentiment`, `suicide`, `reporting`, or a custom signal's name"}
                topic: {type: string}
                source: {type: string}
                language: {type: string}
                split: {type: string}
                dimensions: {$ref: "#/components/schemas/Dimensions"}
                from: {type: string, format: date, nullable: true}
                to: {type: string, format: date, nullable: true}
                size: {type: integer, minimum: 10, maximum: 5000, default: 400}
                seed: {type: integer, description: Random if left out}
      responses:
        "201":
          description: Drawn
          content: {application/json: {schema: {type: object, properties: {id: {type: integer, format: int64}}}}}
  /api/v1/samples/{id}:
    parameters:
      - $ref: "#/components/parameters/sampleId"
      - $ref: "#/components/parameters/dataset"
    get:
      operationId: getSample
      summary: The model's precision and recall on a sample, and its coders' agreement
      responses:
        "200":
          description: Holds nothing of any one post, and no result until the sample is closed
          content:
            application/json:
              schema:
                type: object
                properties:
                  sample: {$ref: "#/components/schemas/LabelSample"}
                  population: {type: integer, format: int64, description: The posts that it stands for}
                  concealed: {type: integer, format: int64, description: "Further posts that could not be drawn, because their text is not kept"}
                  resolvable: {type: integer, description: Disagreements whose text is still held}
                  resolved: {type: integer, description: Resolutions whose text is still held}
                  skipped_too_often: {type: boolean, description: Whether skipped posts keep some signal from being corrected}
                  coders: {type: array, items: {$ref: "#/components/schemas/CoderProgress"}}
                  agreement: {$ref: "#/components/schemas/CoderAgreement"}
                  signals:
                    type: array
                    items:
                      type: object
                      properties:
                        signal: {type: string}
                        flagged: {type: integer, nullable: true, description: Posts of the sample that the model flagged. Null until labelling is finished}
                        flagged_labelled: {type: integer, nullable: true, description: "Those of them with a label, which precision rests on. Null until labelling is finished"}
                        found: {type: integer, nullable: true, description: Posts to which the coders gave the signal}
                        missed: {type: integer, nullable: true, description: Those of them that the model did not flag}
                        status: {type: string, enum: [corrected, at_least, uncorrected]}
                        reason: {type: string}
                        precision: {$ref: "#/components/schemas/Interval"}
                        recall: {$ref: "#/components/schemas/Interval"}
                        agreement: {$ref: "#/components/schemas/CoderAgreement"}
    delete:
      operationId: deleteSample
      summary: Deletes a sample with its labels
      requestBody: {$ref: "#/components/requestBodies/Replaces"}
      responses:
        "204": {description: Deleted}
  /api/v1/samples/{id}/post:
    get:
      operationId: getPostToLabel
      summary: A coder's next post, with nothing of the model or of the other coder. The viewing is logged
      parameters:
        - $ref: "#/components/parameters/sampleId"
        - $ref: "#/components/parameters/dataset"
        - {name: coder, in: query, schema: {type: string}, description: "Required with the link's token, else ignored"}
        - {name: position, in: query, schema: {type: integer}, description: A post that this coder has answered}
      responses:
        "200":
          description: The post is null when none is left
          content:
            application/json:
              schema:
                type: object
                properties:
                  post:
                    type: object
                    nullable: true
                    properties:
                      position: {type: integer}
                      text: {type: string}
                      signals: {$ref: "#/components/schemas/LabelSignals"}
                      skipped: {type: boolean}
                  previous: {type: integer, nullable: true}
                  next_skipped: {type: integer, nullable: true}
                  progress: {$ref: "#/components/schemas/CoderProgress"}
  /api/v1/samples/{id}/label:
    put:
      operationId: labelPost
      summary: Sets a coder's label, or with no signals skips the post. A skip leaves a label that was given
      parameters:
        - $ref: "#/components/parameters/sampleId"
        - $ref: "#/components/parameters/dataset"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [position]
              properties:
                coder: {type: string, nullable: true}
                position: {type: integer}
                signals: {$ref: "#/components/schemas/LabelSignals"}
                replaces: {$ref: "#/components/schemas/Replaces"}
      responses:
        "204": {description: Stored}
  /api/v1/samples/{id}/merge-coders:
    post:
      operationId: mergeCoders
      summary: Moves a coder's answers to another name of the same person
      parameters:
        - $ref: "#/components/parameters/sampleId"
        - $ref: "#/components/parameters/dataset"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [coder, into]
              properties:
                coder: {type: string}
                into: {type: string, description: "Where both names labelled a post, this one's label stays"}
      responses:
        "204": {description: No answer is under the first name any more}
  /api/v1/samples/{id}/close:
    post:
      operationId: closeSample
      summary: Ends the labelling for good, which opens the results, the corrected rates, the disagreements and the download
      parameters:
        - $ref: "#/components/parameters/sampleId"
        - $ref: "#/components/parameters/dataset"
      requestBody: {$ref: "#/components/requestBodies/Replaces"}
      responses:
        "204": {description: Closed}
  /api/v1/samples/{id}/dispute:
    get:
      operationId: getDispute
      summary: The next unresolved disagreement of a closed sample. The viewing is logged
      parameters:
        - $ref: "#/components/parameters/sampleId"
        - $ref: "#/components/parameters/dataset"
        - {name: after, in: query, schema: {type: integer}, description: Passes over the posts up to this position}
        - {name: position, in: query, schema: {type: integer}, description: "One disagreement, even if resolved"}
      responses:
        "200":
          description: The post is null when none is left
          content:
            application/json:
              schema:
                type: object
                properties:
                  post:
                    type: object
                    nullable: true
                    properties:
                      position: {type: integer}
                      text: {type: string}
                      labels: {type: object, additionalProperties: {$ref: "#/components/schemas/LabelSignals"}}
                      signals: {$ref: "#/components/schemas/LabelSignals"}
                  previous: {type: integer, nullable: true}
                  next_resolved: {type: integer, nullable: true}
                  resolved: {type: integer}
                  left: {type: integer}
  /api/v1/samples/{id}/resolution:
    put:
      operationId: resolveDispute
      summary: Sets the label that the coders settled on
      parameters:
        - $ref: "#/components/parameters/sampleId"
        - $ref: "#/components/parameters/dataset"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [position, signals]
              properties:
                position: {type: integer}
                signals: {type: array, items: {type: string}}
                replaces: {$ref: "#/components/schemas/Replaces"}
      responses:
        "204": {description: Stored}
  /api/v1/samples/{id}/labels.csv:
    get:
      operationId: downloadLabels
      summary: A closed sample's labelled posts, as `tidewatch evaluate` reads them. The download is logged
      description: >-
        `label` has the agreed or resolved signals, and is empty if unresolved. Beside it are each coder's own label, the
        model's decision and scores, the `stratum`, and the `weight`: 1 over the inclusion probability in the whole sample.
        `evaluate` ignores the weight, so its figures differ from the page's.
      parameters:
        - $ref: "#/components/parameters/sampleId"
        - $ref: "#/components/parameters/dataset"
      responses:
        "200": {description: A row for each labelled post, content: {text/csv: {schema: {type: string}}}}
components:
  parameters:
    sampleId: {name: id, in: path, required: true, schema: {type: integer, format: int64}}
  schemas:
    LabelSignals:
      type: array
      nullable: true
      items: {type: string}
      description: Such as `emotion.fear`. Empty for none; exactly one for sentiment and suicide
    Interval:
      type: object
      nullable: true
      description: A value with its 95% interval
      properties: {value: {type: number}, low: {type: number}, high: {type: number}}
    CoderProgress:
      type: object
      properties: {coder: {type: string}, labelled: {type: integer}, skipped: {type: integer}, left: {type: integer}}
    CoderAgreement:
      type: object
      properties:
        posts: {type: integer, description: Those with two labels. None is compared until the sample is closed}
        agreed: {type: integer}
        alpha: {$ref: "#/components/schemas/Interval"}
    LabelSample:
      type: object
      properties:
        id: {type: integer, format: int64}
        task: {type: string}
        custom:
          type: object
          description: Only for a custom signal or a category
          properties:
            description: {type: string}
            exclusive: {type: boolean}
            labels: {type: array, items: {type: string}}
            guide: {type: string}
            meanings: {type: array, items: {type: string}, description: "A category's, one for each label"}
        purpose: {type: string, enum: [training, picked, test], description: "Only for a category's sample, which corrects no series"}
        topic: {type: string}
        source: {type: string}
        language: {type: string}
        split: {type: string}
        dimensions: {$ref: "#/components/schemas/Dimensions"}
        version: {type: string, description: The only series version that it corrects}
        model: {type: string}
        current: {type: boolean, description: Whether that is the topic's newest version}
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        seed: {type: integer, format: int64}
        closed: {type: boolean}
        revision: {type: integer, format: int64, description: Rises with every change to its labels}
        size: {type: integer}
        labelled: {type: integer}
        disputed: {type: integer, description: Zero until the sample is closed}
        gone: {type: integer, description: Posts whose text is no longer held}
    CorrectedRate:
      type: object
      description: A share of `total`, corrected for the model's errors. Absent where there is none
      properties:
        rate: {type: number}
        low: {type: number}
        high: {type: number}
        at_least: {type: boolean, description: "Only false alarms are taken out, so the true rate may be above `high`"}
        sample: {type: integer, format: int64, nullable: true}
        label_table: {type: integer, format: int64, description: "In place of a sample, the labelled table that corrects it"}
        sampled: {type: boolean, description: Whether the bucket overlaps the time that the sample was drawn from}
    CorrectionNotes:
      type: object
      description: For each of the model's signals, how the last point is corrected or why it is not
      additionalProperties:
        type: object
        properties:
          status: {type: string, enum: [corrected, at_least, uncorrected]}
          reason: {type: string}
          sample: {type: integer, format: int64, nullable: true}
