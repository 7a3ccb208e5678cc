paths:
  /api/v1/episodes:
    get:
      operationId: listEpisodes
      summary: Episodes, the most severe first
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/topic"
        - {name: state, in: query, schema: {type: string, enum: [open, closed, withdrawn]}, description: Detection's word}
        - {name: status, in: query, schema: {type: string, enum: [new, acknowledged, closed]}, description: The team's word}
        - {name: kind, in: query, schema: {$ref: "#/components/schemas/EpisodeKind"}}
        - {name: severity, in: query, schema: {$ref: "#/components/schemas/Severity"}}
        - {name: order, in: query, schema: {type: string, enum: [severity, latest]}, description: "`latest` puts the latest to open first, as within one severity"}
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
      responses:
        "200":
          description: The latest 500 that overlap the dates
          content:
            application/json:
              schema:
                type: object
                properties:
                  dataset: {type: string}
                  synthetic: {type: boolean}
                  zone: {type: string}
                  truncated: {type: boolean}
                  episodes: {type: array, items: {$ref: "#/components/schemas/Episode"}}
  /api/v1/episodes/{id}:
    get:
      operationId: getEpisode
      summary: One episode with its alerts, its explanation and the team's history
      parameters: [{$ref: "#/components/parameters/episode"}, {$ref: "#/components/parameters/dataset"}]
      responses:
        "200": {$ref: "#/components/responses/EpisodeDetail"}
  /api/v1/episodes/{id}/acknowledge:
    post:
      operationId: acknowledgeEpisode
      summary: Says that someone has seen it
      parameters: [{$ref: "#/components/parameters/episode"}, {$ref: "#/components/parameters/dataset"}]
      responses:
        "200": {$ref: "#/components/responses/EpisodeDetail"}
  /api/v1/episodes/{id}/assign:
    post:
      operationId: assignEpisode
      summary: Gives it to someone, or with null to nobody
      parameters: [{$ref: "#/components/parameters/episode"}, {$ref: "#/components/parameters/dataset"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                assignee: {type: string, nullable: true, maxLength: 200}
                replaces: {$ref: "#/components/schemas/Replaces"}
      responses:
        "200": {$ref: "#/components/responses/EpisodeDetail"}
  /api/v1/episodes/{id}/notes:
    post:
      operationId: noteOnEpisode
      summary: Adds a note to its history
      parameters: [{$ref: "#/components/parameters/episode"}, {$ref: "#/components/parameters/dataset"}, {$ref: "#/components/parameters/idempotencyKey"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [text], properties: {text: {type: string, maxLength: 4000}}}
      responses:
        "200": {$ref: "#/components/responses/EpisodeDetail"}
  /api/v1/episodes/{id}/tick:
    post:
      operationId: tickStep
      summary: Ticks a step of its checklist, or takes the tick back. A step that is not on the list gets a 409
      parameters: [{$ref: "#/components/parameters/episode"}, {$ref: "#/components/parameters/dataset"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [step, done], properties: {step: {type: string, description: Its text}, done: {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/EpisodeDetail"}
  /api/v1/episodes/{id}/close:
    post:
      operationId: closeEpisode
      summary: Closes it as real or false, or changes that verdict
      parameters: [{$ref: "#/components/parameters/episode"}, {$ref: "#/components/parameters/dataset"}, {$ref: "#/components/parameters/idempotencyKey"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [verdict]
              properties:
                verdict: {type: string, enum: [real, "false"]}
                note: {type: string, nullable: true, maxLength: 4000, description: Stored with the verdict or not at all}
                replaces: {$ref: "#/components/schemas/Replaces"}
      responses:
        "200": {$ref: "#/components/responses/EpisodeDetail"}
  /api/v1/episodes/{id}/reopen:
    post:
      operationId: reopenEpisode
      summary: Takes the verdict back
      parameters: [{$ref: "#/components/parameters/episode"}, {$ref: "#/components/parameters/dataset"}]
      requestBody: {$ref: "#/components/requestBodies/Replaces"}
      responses:
        "200": {$ref: "#/components/responses/EpisodeDetail"}
  /api/v1/episodes/{id}/examples:
    post:
      operationId: viewExamples
      summary: Up to 20 masked posts from the peak, drawn at random
      description: >-
        Each call is written to the audit log. Show a content warning first. Posts are never picked or ordered by a
        suicide, emotion or sentiment score.
      parameters: [{$ref: "#/components/parameters/episode"}, {$ref: "#/components/parameters/dataset"}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, properties: {term: {type: string, nullable: true, description: A term of the explanation}}}
      responses:
        "200":
          description: Empty once the evidence has expired
          content:
            application/json:
              schema:
                type: object
                properties:
                  picked_by:
                    type: string
                    enum: [signal, theme, terms, topic]
                    description: "They have the peak's toxicity signal, or are in its theme, or use something that rose, or are just in the topic"
                  examples:
                    type: array
                    items:
                      type: object
                      properties:
                        text: {type: string}
                        source: {type: string}
                        copies: {type: integer, description: About how many posts repeat it; 1 if it stands alone}
components:
  parameters:
    episode: {name: id, in: path, required: true, schema: {type: string}, description: An episode's id}
  responses:
    EpisodeDetail:
      description: The episode as it now stands
      content:
        application/json:
          schema:
            type: object
            properties:
              dataset: {type: string}
              synthetic: {type: boolean}
              zone: {type: string}
              episode: {$ref: "#/components/schemas/Episode"}
              alerts: {type: array, items: {$ref: "#/components/schemas/EpisodeAlert"}, description: In time order}
              explanation: {$ref: "#/components/schemas/Explanation"}
              checklist:
                type: array
                description: The team's steps for its kind
                items:
                  type: object
                  properties:
                    step: {type: string}
                    ticked: {type: string, format: date-time, nullable: true}
                    ticked_by: {type: string, nullable: true}
              history:
                type: array
                description: Oldest first
                items:
                  type: object
                  properties:
                    time: {type: string, format: date-time}
                    actor: {type: string}
                    action: {type: string, enum: [acknowledge, assign, note, close, reopen, tick, untick]}
                    detail: {type: string, description: "The assignee, the note, the verdict, the step, or why Tidewatch reopened it"}
  schemas:
    Where:
      type: object
      properties:
        kind: {type: string, enum: [place, origin], description: "`place` is one that the posts name"}
        code: {type: string, example: AT-7}
        name: {type: string}
    EpisodeKind: {type: string, enum: [distress, death, campaign, spreading, coordinated, unclear]}
    Severity: {type: string, enum: [low, medium, high]}
    Episode:
      type: object
      properties:
        id: {type: string, description: "Asked for by the id of an episode that became part of it, it gives its own"}
        topic: {type: string, description: That of its peak}
        topics: {type: array, items: {type: string}, description: Every topic that has an alert in it}
        kind: {$ref: "#/components/schemas/EpisodeKind"}
        kind_name: {type: string, example: Coverage of a death}
        evidence: {type: string, description: One sentence on why it is of this kind}
        severity: {$ref: "#/components/schemas/Severity"}
        severity_reason: {type: string}
        version: {type: string}
        state: {type: string, enum: [open, closed, withdrawn]}
        opened: {type: string, format: date-time}
        closed: {type: string, format: date-time, nullable: true}
        signals: {type: array, items: {type: string}, description: In the order in which they first alarmed}
        where:
          type: array
          items: {$ref: "#/components/schemas/Where"}
          description: The smallest places that explain it. Empty if it is wider than any
        places: {type: array, items: {$ref: "#/components/schemas/Where"}, description: Every place that has an alert in it}
        peak: {$ref: "#/components/schemas/EpisodeAlert"}
        triage:
          type: object
          properties:
            status: {type: string, enum: [new, acknowledged, closed]}
            assignee: {type: string, nullable: true}
            verdict: {type: string, nullable: true, description: '"real" or "false"'}
            acknowledged: {type: string, format: date-time, nullable: true}
            acknowledged_by: {type: string, nullable: true}
            closed: {type: string, format: date-time, nullable: true}
            closed_by: {type: string, nullable: true}
    EpisodeAlert:
      type: object
      properties:
        topic: {type: string, description: "Absent within an explanation, like `name`"}
        name: {type: string, description: The signal's plain name}
        signal: {type: string}
        source: {type: string, description: "`*` for all, like language and split"}
        language: {type: string}
        split: {type: string}
        dimensions: {$ref: "#/components/schemas/Dimensions"}
        grain: {type: string, enum: [hour, day]}
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        unit: {type: string, enum: [authors, posts]}
        observed: {type: integer}
        expected: {type: number}
        low: {type: number, description: "With `high`, the interval that holds 95% of quiet buckets"}
        high: {type: number}
        upper: {type: number, description: The highest value that would have raised no alert}
        provisional: {type: boolean, description: "Raised by the cautious method, before its series had warmed up"}
        base:
          nullable: true
          description: As its bucket now stands. Null if the store lacks the counts that raised it, and absent within an explanation
          allOf: [{$ref: "#/components/schemas/Base"}]
    Base:
      type: object
      description: What a signal's figure rests on, in posts
      properties:
        count: {type: integer, description: Posts with the signal}
        total: {type: integer, nullable: true, description: "Scored posts; suicide-related ones for `reporting`; for `posts`, those of any topic"}
        posts: {type: integer, description: "All of the topic's posts, scored or not"}
        unscored: {type: integer, description: "Those that the signal's model did not read; for `posts`, that no built-in task read"}
        sample: {$ref: "#/components/schemas/Sampled"}
    Sampled:
      type: object
      description: >-
        Present only where a signal is counted in a sample of the series' posts. Its count, total, authors and reposts are then
        the sample's, and so are `posts` and `unscored` beside it. The signal `posts` is always a full count
      properties:
        drawn: {type: integer, description: "The posts in the sample, scored or not"}
        posts: {type: integer, description: All of the series' posts}
        low: {type: number, nullable: true, description: "With `high`, the share's 95% interval. Null if no post was scored"}
        high: {type: number, nullable: true}
    Explanation:
      type: object
      properties:
        made_at: {type: string, format: date-time}
        summary: {type: array, items: {type: string}, description: "The findings as sentences, with every caveat"}
        peak: {$ref: "#/components/schemas/EpisodeAlert"}
        themes:
          type: object
          nullable: true
          description: What the rise is made of. Null without evidence, and for the alert of a theme
          properties:
            kind: {type: string, enum: [one_story, several_stories, repeated, separate_posts, too_few]}
            read: {type: integer, description: "The peak's posts that were read, which the stories are a part of"}
            stories:
              type: array
              items:
                type: object
                properties:
                  words: {type: array, items: {type: string}}
                  posts: {type: integer}
                  authors: {type: integer}
        evidence:
          type: object
          properties:
            state: {type: string, enum: [complete, sampled, partial, missing]}
            posts: {type: integer, description: How many the series counted at the peak}
            read: {type: integer}
            baseline_read: {type: integer}
            authors_known: {type: boolean}
        checks:
          type: array
          description: The alert with some posts taken out. Empty without evidence
          items:
            type: object
            properties:
              without: {type: string, enum: [accounts, copies, link, all]}
              removed: {type: integer, description: "How many accounts, copied texts or links"}
              remaining: {type: integer, description: "What is left of `observed`"}
              upper: {type: number, description: What that must pass}
              survives: {type: boolean}
              clear: {type: boolean, description: "False if `remaining` and `upper` are within the error of the sample"}
        spreading:
          type: array
          items:
            type: object
            properties:
              copies: {type: integer, description: These are in the count}
              reposts: {type: integer, description: These are not}
              accounts: {type: integer, nullable: true, description: How many were seen posting copies}
              share: {type: number, description: Of the peak's posts}
              link: {type: string, nullable: true}
        words: {type: array, items: {$ref: "#/components/schemas/RisingTerm"}}
        hashtags: {type: array, items: {$ref: "#/components/schemas/RisingTerm"}}
        links: {type: array, items: {$ref: "#/components/schemas/RisingTerm"}, description: "Labels, not addresses"}
        mix:
          type: array
          description: Every scored signal of the topic at the peak
          items:
            type: object
            properties:
              signal: {type: string}
              posts: {type: integer}
              share: {type: number}
              total: {type: integer, nullable: true, description: "What `share` is of. Null if 0.1.0 stored it and the series is gone"}
              unscored: {type: integer, nullable: true, description: The peak's posts that its model did not read}
              sample: {$ref: "#/components/schemas/Sampled"}
              usual_share: {type: number, nullable: true}
              usual_total: {type: integer, nullable: true, description: "What `usual_share` is of"}
        coordination:
          nullable: true
          description: Null if 0.1.0 stored the explanation
          allOf: [{$ref: "#/components/schemas/Coordination"}]
        mourning:
          type: object
          nullable: true
          description: Null without evidence, and if 0.1.0 stored the explanation
          properties:
            posts: {type: integer, description: Those of `read` with words of a death or of mourning}
            of_self: {type: integer, description: "Those with no such words, whose authors write of themselves"}
            read: {type: integer, description: How many posts were read with their text}
            usual_share: {type: number, description: "The same share before the episode, or 0 with no baseline"}
        passing_on:
          type: object
          nullable: true
          description: Null in the same cases as `mourning`
          properties:
            posts: {type: integer, description: "Those of `read` that are copies, share a link, hashtag or phrase, or have words of hearsay"}
            of_self: {type: integer, description: "Those that are no copies, whose authors write of themselves"}
            read: {type: integer, description: How many posts were read with their text}
            usual_share: {type: number, description: "The share with words of hearsay before the episode, or 0 with no baseline"}
    Coordination:
      type: object
      description: Whether some posts look like the work of a ring of accounts. Its counts are of the posts that were read
      properties:
        verdict: {type: string, enum: [coordinated, possible, not_found, untested]}
        summary: {type: array, items: {type: string}, description: "The finding as sentences, with what could not be tested"}
        read: {type: integer, description: How many posts were read with their text}
        group:
          type: object
          nullable: true
          description: The suspected posts or else the largest group of like wording, if 20 accounts share one
          properties:
            wording: {type: string, enum: [copied, template, scripted, paraphrased]}
            posts: {type: integer}
            accounts: {type: integer, nullable: true, description: Null if no author is known}
            wordings: {type: integer, description: How many different texts they have}
            minutes: {type: integer, description: "The stretch of time that `bunched` counts in"}
            bunched: {nullable: true, description: Null if it could not be tested, allOf: [{$ref: "#/components/schemas/CoordinationSign"}]}
            new_accounts: {nullable: true, description: Null if it could not be tested, allOf: [{$ref: "#/components/schemas/CoordinationSign"}]}
            shared_link: {$ref: "#/components/schemas/CoordinationSign"}
        rise:
          type: object
          nullable: true
          description: The rise without the suspected posts. Null unless there are both
          properties:
            observed: {type: integer}
            remaining: {type: integer}
            upper: {type: number, description: The highest value that would have been no rise}
            stands: {type: boolean}
    CoordinationSign:
      type: object
      description: "`count` of the group's `total` posts or accounts, against `usual_count` of `usual_total` outside it"
      properties:
        shown: {type: boolean}
        count: {type: integer}
        total: {type: integer}
        usual_count: {type: integer}
        usual_total: {type: integer}
    RisingTerm:
      type: object
      properties:
        term: {type: string}
        authors: {type: integer}
        share: {type: number, description: "Of the peak's authors. A word that 0.1.0 stored leaves out those who copied a text"}
        total: {type: integer, nullable: true, description: "What `share` is of. Null if 0.1.0 stored it"}
        usual_share: {type: number, nullable: true}
        usual_total: {type: integer, nullable: true, description: "What `usual_share` is of. Null if 0.1.0 stored it"}
