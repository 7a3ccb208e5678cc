paths:
  /api/v1/score:
    post:
      operationId: scoreTexts
      summary: Scores texts, and stores nothing
      description: Concurrent requests share batches, and short ones pass long ones. Beyond 128 waiting, the answer is 429.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [texts]
              properties:
                texts: {type: array, minItems: 1, maxItems: 1000, items: {type: string}}
                language: {type: string, description: The language that every text declares. It is a hint}
      responses:
        "200":
          description: A result for each text, in order. A task that did not score a text is absent from it
          content:
            application/json:
              schema:
                type: object
                properties:
                  model: {type: string, description: Changes whenever a score could}
                  results:
                    type: array
                    items:
                      type: object
                      properties:
                        language: {type: string, description: Found from the text; `und` if it is too short to tell}
                        places: {type: array, items: {type: string}, description: "The countries and regions that it names, such as `AT` and `AT-7`. Empty if places are turned off"}
                        scores: {type: object, additionalProperties: {type: number}}
                        signals: {type: array, items: {type: string}}
