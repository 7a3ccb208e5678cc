paths:
  /api/v1/explain:
    post:
      operationId: explainText
      summary: Finds the words behind a text's scores by LIME, and stores nothing
      description: One text is explained at a time and three more may wait. Further requests get 429.
        Chat and entailment signals are left out.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string, minLength: 1, maxLength: 20000}
                language: {type: string, description: The language that the text declares. It is a hint}
                samples: {type: integer, minimum: 200, maximum: 2000, default: 1000}
                seed: {type: integer, format: int64, default: 1}
      responses:
        "200":
          description: Every signal that the text has a score for, with a weight for each word
          content:
            application/json:
              schema:
                type: object
                properties:
                  model: {type: string, description: Changes whenever a score could}
                  language: {type: string, description: Found from the text; `und` if it is too short to tell}
                  pieces:
                    type: array
                    description: Joined, they are the text
                    items:
                      type: object
                      properties:
                        text: {type: string}
                        word: {type: integer, nullable: true, description: "Its place in `words`, or null if it has no weight"}
                  words: {type: array, items: {type: string}, description: "The first 200 of those that were read, each once, whatever its case"}
                  copies: {type: integer, description: How many different texts were scored}
                  leading:
                    type: array
                    items: {type: string}
                    description: The signals that the text counts toward, best first, or else its highest
                  signals:
                    type: array
                    items:
                      type: object
                      properties:
                        signal: {type: string}
                        score: {type: number}
                        counted: {type: boolean, description: Whether the text would count toward the signal}
                        intercept: {type: number}
                        fit: {type: number, description: The weighted R² of the linear model}
                        read: {type: integer, description: "How many of the text's first UTF-16 units the signal's model read"}
                        weights: {type: array, items: {type: number}, description: "What each of `words` adds to the score, as far as this model read"}
