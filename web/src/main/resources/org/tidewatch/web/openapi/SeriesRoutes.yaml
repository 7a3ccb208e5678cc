paths:
  /api/v1/datasets:
    get:
      operationId: listDataSets
      summary: Every data set, with its topics, sources, days and account of inputs
      responses:
        "200":
          description: Newest first
          content:
            application/json:
              schema:
                type: object
                properties:
                  authorized: {type: boolean, description: "If false, only generated data is listed"}
                  datasets: {type: array, items: {$ref: "#/components/schemas/DataSet"}}
                  share_rules:
                    type: object
                    description: How the dashboard shows shares. The API gives every figure whatever its base
                    properties:
                      least_base: {type: integer, description: A share of fewer posts or authors is neither drawn nor compared}
                      notable_unscored: {type: number, description: "From this share of the posts on, the unscored ones are named"}
  /api/v1/signals:
    get:
      operationId: getSignals
      summary: One topic's series for a source and language, by hour, day or week
      description: >-
        Without `from`, it gives 14 days of hours, 366 of days or 1,830 of weeks, up to the newest bucket. A request may
        span 100, 2,400 or 7,500 days, or 1,100 days of hours in columns of up to 4 signals. Weeks are ISO weeks, and are
        returned whole. `topic` and `source` default to `all` and `*`, or else to the first that exists.

        Where versions overlap, a bucket has the newest one's point, unless it is over and an older version covered more
        of it. Ask for a `version` to see all of its own values. When all the signals asked for come from one signal
        file, the points have its coverage and its versions.
      parameters:
        - $ref: "#/components/parameters/dataset"
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/language"
        - $ref: "#/components/parameters/split"
        - $ref: "#/components/parameters/dimensions"
        - {name: version, in: query, schema: {type: string}, description: One version of the topic}
        - {name: signal, in: query, schema: {type: array, items: {type: string}}, description: Every signal if left out}
        - name: format
          in: query
          schema: {type: string, enum: [points, columns, csv], default: points}
          description: "`csv` has a row for each bucket and signal. Without `from` and `to` it has all days, or is refused"
        - name: figures
          in: query
          schema: {type: string, enum: [counts, all], default: counts}
          description: "`columns` leaves out the share, its interval and the mean score unless this is `all`"
        - $ref: "#/components/parameters/grain"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
      responses:
        "200":
          description: A point for every bucket
          content:
            text/csv: {schema: {type: string}}
            application/json:
              schema:
                type: object
                properties:
                  dataset: {type: string}
                  synthetic: {type: boolean}
                  zone: {type: string}
                  topic: {type: string}
                  source: {type: string}
                  language: {type: string}
                  split: {type: string}
                  dimensions: {$ref: "#/components/schemas/Dimensions"}
                  grain: {type: string, enum: [hour, day, week]}
                  from: {type: string, format: date, nullable: true}
                  to: {type: string, format: date, nullable: true}
                  points: {type: array, items: {$ref: "#/components/schemas/Point"}}
                  columns: {$ref: "#/components/schemas/Columns"}
                  corrections: {$ref: "#/components/schemas/CorrectionNotes"}
  /api/v1/alerts:
    get:
      operationId: listAlarmingDays
      summary: Alarming days
      description: A filter that is left out matches everything, so `source=*` is narrower than no `source`.
      parameters:
        - $ref: "#/components/parameters/dataset"
        - {name: kind, in: query, schema: {type: string, enum: [place, origin]}, description: Lists the alerts of such places instead. Without it none has a place}
        - $ref: "#/components/parameters/topic"
        - $ref: "#/components/parameters/source"
        - $ref: "#/components/parameters/language"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
      responses:
        "200":
          description: The newest 2,000, newest first
          content:
            application/json:
              schema:
                type: object
                properties:
                  dataset: {type: string}
                  synthetic: {type: boolean}
                  zone: {type: string}
                  truncated: {type: boolean}
                  alerts: {type: array, items: {$ref: "#/components/schemas/AlarmingDay"}}
components:
  parameters:
    dataset: {name: dataset, in: query, required: true, schema: {type: string}, description: A data set's id or name}
    topic: {name: topic, in: query, schema: {type: string}, description: A topic's name}
    source: {name: source, in: query, schema: {type: string}, description: "A source's name, or `*` for their sum"}
    language: {name: language, in: query, schema: {type: string}, description: "A language's code, or `*` for all"}
    split: {name: split, in: query, schema: {type: string}, description: "A value of `--split-by` or of a source's `split_by`, or `*`"}
    dimensions:
      name: dimensions
      in: query
      style: form
      explode: true
      schema: {$ref: "#/components/schemas/Dimensions"}
      description: In place of a split, one parameter that has the name of another of the data set's `dimensions`
    grain: {name: grain, in: query, schema: {type: string, enum: [hour, day, week], default: day}}
    from: {name: from, in: query, schema: {type: string, format: date}, description: The first day}
    to: {name: to, in: query, schema: {type: string, format: date}, description: "The last day, included"}
  schemas:
    Dimensions:
      type: object
      description: A series' values in dimensions other than source, language and split. Absent if it has none
      additionalProperties: {type: string}
    DataSet:
      type: object
      properties:
        id: {type: string}
        name: {type: string}
        kind: {type: string, enum: [live, replay, demo]}
        synthetic: {type: boolean, description: "Generated data, to be labelled wherever it is shown"}
        state: {type: string, enum: [running, done], description: "An interrupted replay stays `running`"}
        zone: {type: string}
        first_day: {type: string, format: date, nullable: true}
        last_day: {type: string, format: date, nullable: true}
        topics:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              ended: {type: boolean, description: "It is no longer counted"}
              versions:
                type: array
                items:
                  type: object
                  properties: {id: {type: string}, query: {type: string}, zone: {type: string}, model: {type: string}}
        sources:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              reach:
                type: string
                enum: [whole, timeline, filtered, topics]
                description: >-
                  `whole`: every public post of a platform. `timeline`: a Mastodon server's, without replies and boosts.
                  `filtered`: posts that were chosen upstream.
                  `topics`: what X matched, with no topic `all`. `*` is the whole sources or, if there is none, the timelines.
                  Only these two kinds have a `total` for
                  `posts`
              ended: {type: boolean}
              languages: {type: array, items: {type: string}}
              topics: {type: array, items: {type: string}}
        summed_sources: {type: array, items: {type: string}, description: "Those that `*` now adds up"}
        splits: {type: array, items: {type: string}}
        dimensions:
          type: array
          description: Those whose values come with the posts, the split among them. Absent if there are none
          items:
            type: object
            properties:
              name: {type: string}
              label: {type: string}
              whole: {type: string, description: "What to call `*`"}
              values: {type: array, items: {type: string}}
              names: {type: object, description: "What to call each place, by its code", additionalProperties: {type: string}}
              languages:
                type: object
                description: By each source that it divides, the languages in which it does
                additionalProperties: {type: array, items: {type: string}}
        languages_without_hours:
          type: array
          items: {type: string}
          description: Those that a replay found in its posts. They have days and weeks
        custom_signals:
          type: array
          description: "The newest version of each signal file that it has counted. Its signals are `name.label`"
          items:
            type: object
            properties:
              name: {type: string}
              description: {type: string}
              exclusive: {type: boolean, description: Whether a post has exactly one of the labels}
              labels: {type: array, items: {type: string}}
              version: {type: string}
              ended: {type: boolean}
        accounts:
          type: array
          items:
            type: object
            properties: {outcome: {type: string}, meaning: {type: string}, inputs: {type: integer, format: int64}}
        expected_inputs: {type: integer, format: int64, nullable: true, description: "A replay's total"}
    Point:
      type: object
      properties:
        start: {type: string, format: date-time}
        end: {type: string, format: date-time}
        status:
          type: string
          enum: [complete, partial, missing, withheld]
          description: >-
            Whether all, some or none of its time was collected. Missing is not zero. An open bucket is complete if it
            lacks at most two minutes so far. A place's bucket is withheld, and has no figures, if fewer than ten authors
            stand behind it
        missing: {type: boolean}
        stage:
          type: string
          nullable: true
          description: "`open` while its time runs, `closed` while it may be revised, then `sealed`"
        provisional: {type: boolean, description: "The stage is `open`"}
        coverage:
          type: number
          description: "The share of its whole length that was collected; for `*`, by the least covered source"
        version:
          type: string
          nullable: true
          description: "Stands for the query, zone, model and summed sources. Do not add or compare across versions"
        seeded: {type: boolean, description: "Counted from an archive, and not by the live run. Its `version` begins with `seeded_`"}
        new_version: {type: boolean, description: "It differs from that of the last point with values"}
        signals:
          type: object
          additionalProperties:
            type: object
            properties:
              count: {type: integer, format: int64, description: "Posts with the signal, without reposts"}
              total:
                type: integer
                format: int64
                nullable: true
                description: "For `posts`, all posts of the bucket, source and language; otherwise the topic's scored posts"
              authors:
                type: integer
                format: int64
                nullable: true
                description: "Distinct, so they do not add up. Null if no post has a known author"
              total_authors: {type: integer, format: int64, nullable: true}
              reposts: {type: integer, format: int64, description: "In no denominator"}
              share: {type: number, nullable: true, description: "`count` over `total`, uncorrected. Null if that is 0 or unknown"}
              share_low: {type: number, nullable: true, description: "Its 95% interval, for chance alone and not the model's errors"}
              share_high: {type: number, nullable: true}
              mean_score:
                type: number
                nullable: true
                description: Over the posts of `total`. Null for `posts`, for scores that are no probabilities, and where release 0.1.0 counted
              unscored: {type: integer, format: int64, description: "Posts that the signal's model did not read. Absent for none, and for `posts`"}
              posts: {type: integer, format: int64, description: "With `unscored`: all of the topic's posts in the bucket"}
              sample: {$ref: "#/components/schemas/Sampled"}
              corrected: {$ref: "#/components/schemas/CorrectedRate"}
              coverage: {type: number, description: "Only for a custom signal, which may have begun within the bucket"}
              version: {type: string, description: "Likewise: the point's version, a hyphen, and the signal's own"}
    Columns:
      type: object
      description: In place of `points`. Each array of a signal has an item for every bucket of the runs, in order
      properties:
        runs:
          type: array
          items:
            type: object
            description: Buckets of one length and one offset from UTC, side by side
            properties:
              start: {type: string, format: date-time}
              end: {type: string, format: date-time}
              buckets: {type: integer}
              seconds: {type: integer, description: The length of each}
              status: {type: string, enum: [complete, partial, missing, withheld]}
              stage: {type: string, nullable: true}
              coverage: {type: number}
              version: {type: string, nullable: true}
              new_version: {type: boolean, description: Of its first bucket}
        signals:
          type: object
          description: By signal, and then by the fields of a point's signal
          additionalProperties: {type: object, additionalProperties: {type: array, items: {}}}
    AlarmingDay:
      type: object
      properties:
        date: {type: string, format: date}
        topic: {type: string}
        source: {type: string}
        language: {type: string}
        split: {type: string}
        dimensions: {$ref: "#/components/schemas/Dimensions"}
        signal: {type: string}
        version: {type: string}
        observed: {type: integer, format: int64}
        expected: {type: number}
        upper: {type: number, description: "The highest value that would have raised no alert"}
        score: {type: number, description: "Roughly, standard deviations above `expected`"}
        provisional: {type: boolean, description: "Raised by the cautious method, before its series had warmed up"}
        unit: {type: string, enum: [authors, posts], description: "What `observed`, `expected` and `upper` count"}
        episode: {type: string}
