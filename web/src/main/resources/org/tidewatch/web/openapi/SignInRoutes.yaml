paths:
  /auth/sign-in:
    get:
      operationId: signIn
      summary: Sends a browser to the OpenID Connect provider
      parameters:
        - {name: view, in: query, schema: {type: string}, description: "The dashboard's query to return to, with its `?`"}
      responses:
        "303": {description: To the provider}
  /auth/callback:
    get:
      operationId: finishSignIn
      summary: Where the provider sends the browser back, after signing in or out
      parameters:
        - {name: state, in: query, schema: {type: string}}
        - {name: code, in: query, schema: {type: string}}
      responses:
        "303": {description: "To the dashboard, with the session's cookie"}
