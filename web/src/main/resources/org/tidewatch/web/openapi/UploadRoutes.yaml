paths:
  /api/v1/uploads:
    get:
      operationId: getUploadLimits
      summary: The largest file that can be sent, and the most files in one request for work
      responses:
        "200":
          description: The limits
          content:
            application/json:
              schema: {type: object, properties: {most_bytes: {type: integer, format: int64}, most_files: {type: integer}}}
    post:
      operationId: upload
      summary: Send a file, which your requests for work can then name by its id
      description: It is removed when the work that uses it up has ended, or after a day. It needs a `Content-Length`.
      parameters:
        - {name: name, in: query, required: true, schema: {type: string}, description: "The file's name, with no folder"}
      requestBody:
        required: true
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        "201":
          description: It has arrived whole
          content:
            application/json:
              schema:
                type: object
                properties: {id: {type: string}, name: {type: string}, bytes: {type: integer, format: int64}, owner: {type: string}}
  /api/v1/uploads/{id}:
    delete:
      operationId: deleteUpload
      summary: Remove one of your uploads
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "204": {description: Removed}
