paths:
  /api/v1/deliveries:
    get:
      operationId: listDeliveries
      summary: The recipients, and the latest 200 messages to them
      parameters:
        - $ref: "#/components/parameters/dataset"
        - {name: episode, in: query, schema: {type: string}, description: Only messages about this episode}
        - {name: state, in: query, schema: {type: string, enum: [pending, delivered, failed]}}
      responses:
        "200":
          description: Newest first
          content:
            application/json:
              schema:
                type: object
                properties:
                  recipients: {type: array, items: {$ref: "#/components/schemas/Recipient"}}
                  messages: {type: array, items: {$ref: "#/components/schemas/Delivery"}}
  /api/v1/deliveries/{recipient}/retry:
    post:
      operationId: retryDeliveries
      summary: Queues a recipient's failed messages again, and tries it at once
      parameters:
        - {name: recipient, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/dataset"
      responses:
        "200":
          description: How many were queued
          content: {application/json: {schema: {type: object, properties: {queued: {type: integer}}}}}
components:
  schemas:
    Recipient:
      type: object
      properties:
        name: {type: string}
        channel: {type: string, enum: [webhook, slack, teams, email]}
        kinds: {type: array, items: {type: string}}
        topics: {type: array, items: {type: string}, description: Empty for any}
        signals: {type: array, items: {type: string}, description: Empty for any}
        timing:
          type: object
          properties:
            digest: {type: string, nullable: true, example: "08:00", description: In the data set's zone}
            at_once: {type: array, items: {type: string}, description: The kinds and least severities that do not wait for it}
            revisions: {type: boolean, description: "It gets `episode.located`, `.escalated` and `.spread`"}
        waiting: {type: integer, description: Episodes with news for its next digest}
        gone: {type: boolean, description: It answered 410}
        pending: {type: integer}
        failed: {type: integer}
        last_delivered: {type: string, format: date-time, nullable: true}
        trouble: {type: string, nullable: true}
    Delivery:
      type: object
      properties:
        id: {type: string}
        recipient: {type: string}
        type: {type: string}
        about: {type: string, description: "An episode's id, a kind of collection alarm, or a digest's date"}
        title: {type: string}
        state: {type: string, enum: [pending, delivered, failed]}
        queued: {type: string, format: date-time}
        attempts: {type: integer}
        attempted: {type: string, format: date-time, nullable: true}
        error: {type: string, nullable: true}
