openapi: 3.0.3
info:
  title: Tidewatch
  version: "1"
  description: >-
    Population-level signals and alerts from social-media posts. An operation's `x-least-role` is the least role that
    may use it: viewer, analyst or admin. Dates and times are in the data set's zone. A token may also be sent as `token`
    in the query. With the default settings, the demo's counts need none.
  license: {name: Apache-2.0, url: "https://www.apache.org/licenses/LICENSE-2.0"}
security:
  - bearer: []
paths:
  /api/v1/openapi.json:
    get:
      operationId: getOpenApi
      summary: This document
      responses:
        "200": {description: OpenAPI 3.0, content: {application/json: {schema: {type: object}}}}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: "An API token, or the token of the printed link"}
  parameters:
    idempotencyKey:
      name: Idempotency-Key
      in: header
      schema: {type: string}
      description: Any unique text. Sent again with the same key and content, the request adds nothing more
  requestBodies:
    Replaces:
      content: {application/json: {schema: {type: object, properties: {replaces: {$ref: "#/components/schemas/Replaces"}}}}}
  schemas:
    Replaces:
      nullable: true
      description: >-
        The value that you mean to replace, or null for none: a verdict, an assignee, a chart note's `date`, `topic` and
        `text`, a bulletin's `publisher` and `help`, a topic's query, a category's `definition`, a post's signals, or a sample's `revision`. If another
        is stored, and it is not what you ask for, the answer is 409 with `current`. Left out, any value is replaced.
  responses:
    Error:
      description: >-
        400: a bad parameter or field, or too long a range. 401: a missing, wrong, expired or revoked credential. 403: too
        low a role, a browser's write from another site, or a foreign `Host`. 409: it clashes with what is stored. 413, 414,
        431: a body over 64 KB (1 MB for scoring), or an address or headers over 8 KB. 429: too many are waiting; see
        `Retry-After`. 503: the database, the model or the sign-in provider failed.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: {type: string, description: "The cause, in words"}
              current: {nullable: true, description: "With a 409 for `replaces`: the value that is stored"}
