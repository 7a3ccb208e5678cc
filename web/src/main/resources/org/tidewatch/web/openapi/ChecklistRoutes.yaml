paths:
  /api/v1/checklists:
    get:
      operationId: listChecklists
      summary: The team's steps for each kind of episode. They hold in every data set
      responses:
        "200":
          description: One for each kind
          content:
            application/json:
              schema:
                type: object
                properties:
                  checklists: {type: array, items: {$ref: "#/components/schemas/Checklist"}}
  /api/v1/checklists/{kind}:
    put:
      operationId: saveChecklist
      summary: Replaces a kind's steps. A tick stays with a step for as long as its text is the same
      parameters:
        - {name: kind, in: path, required: true, schema: {$ref: "#/components/schemas/EpisodeKind"}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [steps]
              properties:
                steps: {type: array, maxItems: 15, items: {type: string, maxLength: 300}}
                replaces: {$ref: "#/components/schemas/Replaces"}
      responses:
        "200":
          description: As it was saved
          content: {application/json: {schema: {$ref: "#/components/schemas/Checklist"}}}
components:
  schemas:
    Checklist:
      type: object
      properties:
        kind: {$ref: "#/components/schemas/EpisodeKind"}
        kind_name: {type: string}
        steps: {type: array, items: {type: string}}
