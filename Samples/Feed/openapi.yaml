openapi: 3.1.0
info:
  title: Feed
  version: 1.0.0
servers:
  - url: https://api.example.com
paths:
  /posts:
    get:
      operationId: listPosts
      responses:
        "200":
          description: The feed.
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/Post" }
              examples:
                some:
                  value: [{ id: 1, title: Hello }, { id: 2, title: Again }]
                none:
                  value: []
        "401": { $ref: "#/components/responses/Unauthorized" }
    post:
      operationId: publish
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Post" }
      responses:
        "201":
          description: The post is in the feed.
        "401": { $ref: "#/components/responses/Unauthorized" }
  /login:
    post:
      operationId: logIn
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: { type: string, minLength: 1 }
      responses:
        "200":
          description: A token, or else a cookie.
          content:
            application/json:
              schema:
                type: object
                properties:
                  token: { type: string }
  /oauth/authorize:
    get:
      operationId: authorize
      parameters:
        - { name: response_type, in: query, required: true, schema: { const: code } }
        - { name: client_id, in: query, required: true, schema: { type: string } }
        - { name: login_hint, in: query, schema: { type: string } }
        - { name: redirect_uri, in: query, required: true, schema: { type: string, format: uri } }
        - { name: state, in: query, required: true, schema: { type: string } }
        - { name: code_challenge, in: query, required: true, schema: { type: string, pattern: "^[A-Za-z0-9_-]{43}$" } }
        - { name: code_challenge_method, in: query, required: true, schema: { const: S256 } }
      responses:
        "302":
          description: Back to the app, with a code and the same state.
          headers:
            Location:
              required: true
              schema: { type: string }
              example: /oauth/callback?code=example&state=example
  /oauth/callback:
    get:
      operationId: callback
      parameters:
        - { name: code, in: query, required: true, schema: { type: string } }
        - { name: state, in: query, required: true, schema: { type: string } }
      responses:
        "200":
          description: The app reads the code from the URL.
  /oauth/token:
    post:
      operationId: getTokens
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [grant_type, client_id]
              oneOf:
                - properties: { grant_type: { const: authorization_code } }
                  required: [code, code_verifier, redirect_uri]
                - properties: { grant_type: { const: refresh_token } }
                  required: [refresh_token]
      responses:
        "200":
          description: New tokens.
          content:
            application/json:
              schema:
                type: object
                required: [access_token, refresh_token]
                properties:
                  access_token: { type: string }
                  refresh_token: { type: string }
                  token_type: { type: string, examples: [Bearer] }
                  expires_in: { type: integer, examples: [3600] }
        "400":
          description: The code or the refresh token is not valid.
  /archive:
    get:
      operationId: listArchive
      parameters:
        - { name: page_token, in: query, schema: { type: string } }
      responses:
        "200":
          description: One page of old posts. The last has no token.
          content:
            application/json:
              schema:
                type: object
                required: [posts]
                properties:
                  posts:
                    type: array
                    items: { $ref: "#/components/schemas/Post" }
                  next_page_token: { type: [string, "null"] }
              example:
                posts: [{ id: 1, title: Hello }]
        "401": { $ref: "#/components/responses/Unauthorized" }
  /notes:
    post:
      operationId: saveNote
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, at, text]
              properties:
                id: { type: string, format: uuid }
                at: { type: string, format: date-time }
                text: { type: string }
      responses:
        "201":
          description: The note, as a private post.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Post" }
        "401": { $ref: "#/components/responses/Unauthorized" }
components:
  responses:
    Unauthorized:
      description: The token is missing, or has run out.
  schemas:
    Post:
      type: object
      required: [id, title]
      properties:
        id: { type: integer, readOnly: true }
        title: { type: string, minLength: 1 }
