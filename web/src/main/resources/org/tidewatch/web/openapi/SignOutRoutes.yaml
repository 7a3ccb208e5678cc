paths:
  /auth/sign-out:
    post:
      operationId: signOut
      summary: Ends this browser's session, or makes it forget its token
      responses:
        "200":
          description: Signed out here. The browser must go to `next`, which ends its session at the provider
          content: {application/json: {schema: {type: object, properties: {next: {type: string}}}}}
        "204": {description: Signed out}
