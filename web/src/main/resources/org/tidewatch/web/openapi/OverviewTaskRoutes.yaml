paths:
  /api/v1/overview/tasks:
    get:
      operationId: getOverviewTasks
      summary: The tasks that the team has taken off the Overview
      parameters:
        - $ref: "#/components/parameters/dataset"
      responses:
        "200":
          description: Every other task is shown
          content:
            application/json:
              schema:
                type: object
                properties:
                  hidden: {type: array, items: {type: string}}
    post:
      operationId: changeOverviewTasks
      summary: Take tasks off the Overview, or put them back. They are counted and alert either way
      parameters:
        - $ref: "#/components/parameters/dataset"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [hide, show]
              properties:
                hide: {type: array, items: {type: string, example: toxicity}}
                show: {type: array, items: {type: string}}
      responses:
        "204": {description: Saved. Tasks that are not named stay as they were}
