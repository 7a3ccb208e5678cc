paths:
  /metrics:
    get:
      operationId: getMetrics
      summary: Metrics for Prometheus
      description: Each has its help text. Those of collection come from the store, so every web server reports the same.
      responses:
        "200": {description: Prometheus's text format, content: {text/plain: {schema: {type: string}}}}
