paths:
  /api/v1/events:
    get:
      operationId: followChanges
      summary: A stream that says when a data set changed
      description: >-
        Needs `Accept: text/event-stream`. Events carry no values and are not replayed, so fetch again after `ready` and
        after each `changed`. A server takes 1,000 viewers.
      responses:
        "200":
          description: '`ready`, then `changed` with `{"dataset": ID}`, at most once a second for each data set, and less often with many viewers'
          content: {text/event-stream: {schema: {type: string}}}
