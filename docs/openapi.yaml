openapi: 3.1.0
info:
  title: Truetick
  version: "1"
  description: >-
    Matches, results and high scores. api.md explains them, and protocol.md the stream. Besides the answers listed, any route
    can give 401 (a wrong bearer token), 403 (a Host or Origin that is not allowed), 413 (a body over 256 KiB), 429 (too many
    requests) and 503 (the server is stopping), each as an Error. Later versions may add keys to any answer.
servers:
  - url: http://127.0.0.1:7777
security: [{}, admin: []]
paths:
  /healthz:
    get:
      operationId: getHealth
      summary: Whether the server is alive
      responses:
        "200": {$ref: "#/components/responses/Fine"}
  /readyz:
    get:
      operationId: getReadiness
      summary: Whether it would take a new match
      responses:
        "200": {$ref: "#/components/responses/Fine"}
        "503": {$ref: "#/components/responses/Error"}
  /metrics:
    get:
      operationId: getMetrics
      summary: Prometheus metrics
      responses:
        "200":
          description: The text format, version 0.0.4
          content: {text/plain: {schema: {type: string}}}
  /v1/games:
    get:
      operationId: listGames
      summary: What can be played
      responses:
        "200":
          description: The games and the bots
          content:
            application/json:
              schema:
                type: object
                required: [games, bots, closed]
                properties:
                  games: {type: array, items: {$ref: "#/components/schemas/Game"}}
                  bots: {type: array, items: {type: string}}
                  closed: {type: boolean, description: Whether only the admin may create matches}
  /v1/matches:
    get:
      operationId: listMatches
      summary: The newest 200 open matches (for the admin, all), and then the last 20 that ended
      parameters:
        - $ref: "#/components/parameters/game"
        - {name: open, in: query, schema: {type: boolean}, description: Only those with a seat for anybody}
      responses:
        "200":
          description: Newest first
          content:
            application/json:
              schema:
                type: object
                required: [matches]
                properties:
                  matches: {type: array, items: {$ref: "#/components/schemas/Match"}}
        "400": {$ref: "#/components/responses/Error"}
    post:
      operationId: createMatch
      summary: Create a match
      description: It needs the admin token on a closed server, and for an idempotency key, player ids or parameters.
      parameters:
        - {name: Idempotency-Key, in: header, schema: {type: string, minLength: 1, maxLength: 255}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/MatchRequest"}}}
      responses:
        "201":
          description: The match is stored
          content: {application/json: {schema: {$ref: "#/components/schemas/Created"}}}
        "200":
          description: The first answer to this idempotency key
          content: {application/json: {schema: {$ref: "#/components/schemas/Created"}}}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
        "429": {$ref: "#/components/responses/Error"}
        "503": {$ref: "#/components/responses/Error"}
  /v1/matches/{id}:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      operationId: getMatch
      summary: One match
      responses:
        "200":
          description: It has a result once it has ended
          content: {application/json: {schema: {$ref: "#/components/schemas/Match"}}}
        "404": {$ref: "#/components/responses/Error"}
  /v1/matches/{id}/stream:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      operationId: openStream
      summary: A WebSocket on which to join the match
      responses:
        "101": {description: The first message is a join}
        "426": {$ref: "#/components/responses/Error"}
  /v1/matches/{id}/replay:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      operationId: getReplay
      summary: The replay of a match that has ended
      description: It needs the admin token, unless the server has --public-replays.
      responses:
        "200":
          description: The file
          content: {application/octet-stream: {}}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/matches/{id}/replay/stream:
    parameters: [$ref: "#/components/parameters/id"]
    get:
      operationId: openReplayStream
      summary: A WebSocket on which to seek in the replay of a match that has ended
      description: It needs no admin token, since it shows only what a spectator saw.
      responses:
        "101": {description: The first message is a join}
        "426": {$ref: "#/components/responses/Error"}
  /v1/matches/{id}/seats:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      operationId: claimSeat
      summary: Claim a free seat
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                invitation: {type: string, description: Needed unless the match is open}
                team: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Ticket"}
        "400": {$ref: "#/components/responses/Error"}
        "403": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
        "409": {$ref: "#/components/responses/Error"}
  /v1/matches/{id}/tokens:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      operationId: replaceToken
      summary: Replace a seat's token, or the caster's
      security: [admin: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                team: {type: string}
                seat: {type: integer, default: 0}
                caster: {type: boolean, description: In place of a team}
      responses:
        "200": {$ref: "#/components/responses/Ticket"}
        "400": {$ref: "#/components/responses/Error"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
  /v1/matches/{id}/abort:
    parameters: [$ref: "#/components/parameters/id"]
    post:
      operationId: abortMatch
      summary: End a match with no winner
      security: [admin: []]
      responses:
        "202": {$ref: "#/components/responses/Begun"}
        "401": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
  /v1/results:
    get:
      operationId: listResults
      summary: Ended matches, newest first
      parameters:
        - $ref: "#/components/parameters/game"
        - $ref: "#/components/parameters/limit"
        - {name: before, in: query, schema: {type: integer, minimum: 1}, description: The last page's next}
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [results, next]
                properties:
                  results: {type: array, items: {$ref: "#/components/schemas/EndedMatch"}}
                  next: {type: [integer, "null"]}
        "400": {$ref: "#/components/responses/Error"}
  /v1/scores:
    get:
      operationId: listScores
      summary: One board of high scores, best first
      parameters:
        - {name: game, in: query, required: true, schema: {type: string}}
        - {name: level, in: query, schema: {type: string}, description: "Without it, the whole game's board"}
        - {name: content_hash, in: query, schema: {type: string}, description: Ranks only the entries whose revision starts so}
        - {name: no_bots, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/limit"
        - {name: after, in: query, schema: {type: integer, minimum: 0, maximum: 10000}, description: The last page's next}
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [scores, next]
                properties:
                  scores: {type: array, items: {$ref: "#/components/schemas/Score"}}
                  next: {type: [integer, "null"]}
        "400": {$ref: "#/components/responses/Error"}
  /v1/reload:
    post:
      operationId: reloadGames
      summary: Read each game's files again, and switch new matches to them unless they have problems
      security: [admin: []]
      responses:
        "200":
          description: Every game is as its files are
          content:
            application/json:
              schema:
                type: object
                required: [games]
                properties:
                  games: {type: array, items: {$ref: "#/components/schemas/Reload"}}
        "401": {$ref: "#/components/responses/Error"}
        "422":
          description: A game has problems and keeps its last good revision. The others have been reloaded.
          content:
            application/json:
              schema:
                type: object
                required: [error, games]
                properties:
                  error: {type: string}
                  games: {type: array, items: {$ref: "#/components/schemas/Reload"}}
  /v1/drain:
    post:
      operationId: drain
      summary: Take no new match, and exit once the last has ended and been delivered
      security: [admin: []]
      responses:
        "202": {$ref: "#/components/responses/Begun"}
        "401": {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    admin: {type: http, scheme: bearer}
  parameters:
    id: {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    game: {name: game, in: query, schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
  responses:
    Fine:
      description: All is well
      content:
        application/json:
          schema: {type: object, required: [status], properties: {status: {const: ok}}}
    Begun:
      description: It is under way
      content: {application/json: {schema: {type: object, properties: {}}}}
    Ticket:
      description: A new token
      content: {application/json: {schema: {$ref: "#/components/schemas/Ticket"}}}
    Error:
      description: The cause, for people
      content:
        application/json:
          schema: {type: object, required: [error], properties: {error: {type: string}}}
  schemas:
    Id: {type: string, pattern: "^[0-9a-f]{16}$"}
    Revision: {type: string, pattern: "^[0-9a-f]{16}$", description: The hash of a game's files}
    Text: {type: [string, "null"]}
    Game:
      type: object
      required: [name, content_hash, tick_rate, fog, teams, levels]
      properties:
        name: {type: string}
        description: {type: string, maxLength: 200, description: Absent unless the game gives one}
        content_hash: {$ref: "#/components/schemas/Revision"}
        tick_rate: {type: integer}
        fog: {type: boolean}
        levels: {type: array, items: {type: string}}
        teams:
          type: array
          items:
            type: object
            required: [name, seats, max_seats]
            properties:
              name: {type: string}
              seats: {type: integer, description: How many it has unless a request says otherwise}
              max_seats: {type: integer}
    Reload:
      type: object
      required: [name, content_hash, switched, problems]
      properties:
        name: {type: string}
        content_hash: {$ref: "#/components/schemas/Revision", description: The one that new matches get now}
        switched: {type: boolean, description: Whether this request changed it}
        problems: {type: array, items: {type: string}, description: "Each starts with its file, and where it has them, :line:column"}
    MatchRequest:
      type: object
      required: [game]
      properties:
        game: {type: string}
        level: {type: string}
        seed: {type: integer, minimum: 0, maximum: 9007199254740991}
        open: {type: boolean}
        bots: {type: object, additionalProperties: {type: string}, description: From team to bot}
        seats:
          type: array
          items:
            type: object
            required: [team]
            properties:
              team: {type: string}
              name: {type: string, maxLength: 64}
              bot: {type: string}
              player: {type: string, maxLength: 64}
              parameters: {type: object}
    Created:
      type: object
      required: [id, seats, invitation]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        seats: {type: array, items: {$ref: "#/components/schemas/Ticket"}}
        invitation: {type: string}
    Ticket:
      type: object
      description: A caster's has only the token.
      required: [token]
      properties:
        token: {type: string}
        team: {type: string}
        seat: {type: integer, description: From 0 within the team}
        player: {type: string}
    Seats:
      type: array
      items:
        type: object
        required: [team, name, bot]
        properties:
          team: {type: string}
          name: {$ref: "#/components/schemas/Text"}
          bot: {$ref: "#/components/schemas/Text"}
          player: {type: [string, "null"], description: For the admin alone}
          parameters: {type: [object, "null"], description: For the admin alone}
    Match:
      oneOf: [$ref: "#/components/schemas/OpenMatch", $ref: "#/components/schemas/EndedMatch"]
    OpenMatch:
      type: object
      required: [id, game, content_hash, stage, tick, open, free_seats, seats]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        game: {type: string}
        content_hash: {$ref: "#/components/schemas/Revision"}
        stage: {enum: [waiting, returning, lobby, intro, play, pause, outro, scores]}
        tick: {type: integer}
        open: {type: boolean}
        free_seats: {type: integer}
        seats: {$ref: "#/components/schemas/Seats"}
    EndedMatch:
      type: object
      required: [id, number, game, content_hash, seed, stage, tick, started_at, ended_at, has_replay, seats, result]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        number: {type: integer, description: Counts the matches in the order in which they ended}
        game: {type: string}
        content_hash: {$ref: "#/components/schemas/Revision"}
        seed: {type: integer}
        stage: {const: over}
        tick: {type: integer}
        started_at: {type: [string, "null"], format: date-time}
        ended_at: {type: string, format: date-time}
        has_replay: {type: boolean}
        seats: {$ref: "#/components/schemas/Seats"}
        result: {$ref: "#/components/schemas/Outcome"}
    Outcome:
      type: object
      required: [level, outcome, reason, winners, scores, ticks, unit_ticks, hash]
      properties:
        level: {type: string}
        outcome: {enum: [win, loss, draw, unfinished, aborted]}
        reason: {type: string}
        winners: {type: array, items: {type: string}}
        scores: {type: object, additionalProperties: {type: integer}}
        ticks: {type: integer}
        unit_ticks: {type: integer}
        hash: {type: string, description: Empty when no replay proves the outcome}
        content_hash: {$ref: "#/components/schemas/Revision", description: Only for a whole match}
        levels: {type: array, items: {$ref: "#/components/schemas/Outcome"}, description: A match's level runs}
        error:
          type: object
          description: What stopped the game's scripts
          required: [message, file, line, traceback]
          properties:
            message: {type: string}
            file: {type: [string, "null"]}
            line: {type: integer}
            traceback: {type: array, items: {type: string}}
    Score:
      type: object
      required: [game, level, rank, score, team, players, has_bot, outcome, content_hash, started_at, match, level_run]
      properties:
        game: {type: string}
        level: {$ref: "#/components/schemas/Text"}
        rank: {type: integer}
        score: {type: integer}
        team: {type: string}
        players:
          type: array
          items:
            type: object
            properties:
              name: {$ref: "#/components/schemas/Text"}
              bot: {$ref: "#/components/schemas/Text"}
        has_bot: {type: boolean}
        outcome: {type: string}
        content_hash: {$ref: "#/components/schemas/Revision"}
        started_at: {type: string, format: date-time}
        match: {$ref: "#/components/schemas/Id"}
        level_run: {type: [integer, "null"]}
