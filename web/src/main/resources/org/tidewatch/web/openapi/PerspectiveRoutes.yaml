paths:
  /$discovery/rest:
    get:
      operationId: getDiscoveryDocument
      summary: The discovery document, from which Google's clients build themselves
      responses:
        "200": {description: It names this server, content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/GoogleError"}
  /v1alpha1/comments:analyze:
    post:
      operationId: analyzeComment
      summary: Scores a comment, in Perspective's format
      description: >-
        The attributes are TOXICITY, INSULT, PROFANITY, THREAT and IDENTITY_ATTACK, and their `_EXPERIMENTAL` twins.
        Perspective's others, such as SEVERE_TOXICITY, get no score and are listed in `unsupportedAttributes`. A request
        for those alone, or for an unknown name, is a 400, unless `dropUnsupportedAttributes` is set. The model must cover the detected language
        and each of `languages`, whose first is a hint for detection. `context` is ignored. Texts
        of 20 KB are accepted, but the model reads only their beginning; `spanAnnotations` scores every sentence.
      parameters:
        - {name: key, in: query, schema: {type: string}, description: "An API token, in place of the header"}
      requestBody:
        required: true
        description: The discovery document's AnalyzeCommentRequest
        content: {application/json: {schema: {type: object}}}
      responses:
        "200": {description: Its AnalyzeCommentResponse, content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/GoogleError"}
  /batch:
    post:
      operationId: analyzeComments
      summary: Up to 1,000 calls of comments:analyze and 5,000 sentences, in Google's batch format
      description: Every part needs an API token as its `key`, unless the batch itself has one. The first must be within 3 KB of the start.
      requestBody:
        required: true
        content: {multipart/mixed: {schema: {type: string}}}
      responses:
        "200": {description: A part for each call, content: {multipart/mixed: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/GoogleError"}
components:
  responses:
    GoogleError:
      description: The request was refused or failed
      content:
        application/json:
          schema:
            type: object
            properties:
              error:
                type: object
                properties:
                  code: {type: integer}
                  message: {type: string}
                  status: {type: string}
                  details: {type: array, items: {type: object}}
