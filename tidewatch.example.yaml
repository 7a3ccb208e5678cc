# Copy this file, then:  ./tidewatch doctor --config FILE  and  ./tidewatch run --config FILE
# A key that you leave out keeps its default. docs/settings.md describes them all.

sources:
  bluesky:
    # hosts: [wss://jetstream.us-east.bsky.network, wss://jetstream.us-west.bsky.network]
    # profiles: https://public.api.bsky.app
    # history: [archive/bluesky]
    catch_up: 30m
    compress: true
    silence: 60s

  # social:
  #   type: mastodon
  #   server: https://mastodon.example
  #   token: {env: MASTODON_TOKEN}
  #   local: false
  #   hashtags: [flood, heatwave]
  #   silence: 5m

  # x:
  #   api: https://api.x.com
  #   token: {env: X_BEARER_TOKEN}
  #   backfill: 0m
  #   monthly_posts: 20000
  #   posts_per_second: 250
  #   silence: 45s

  # push:
  #   address: 127.0.0.1
  #   port: 8481
  #   token: {file: push.token}
  #   split_by: clinic
  #   reach: filtered
  #   silence: 5m

  # kafka:
  #   servers: kafka.example.org:9092
  #   topic: posts
  #   client:
  #     security.protocol: SASL_SSL
  #     sasl.mechanism: SCRAM-SHA-512
  #     sasl.jaas.config: {env: KAFKA_JAAS}
  #   reach: filtered
  #   silence: 5m

# Ready-made topics, written by a language model. heat:de+en has only the words of those languages.
# packs: [suicide, self-harm, overdose]

topics:
  heat: heatwave OR "heat wave"
  # A query that starts with a phrase needs single quotes around it.
  floods: '"flash flood" OR flooding AND NOT "flooding the market"'

zone: UTC

# languages: [en, de]

# themes:
#   enabled: true

# places:
#   enabled: true
#   home: AT
#   aliases:
#     Ländle: AT-8
#   regions:
#     AT-WEST:
#       name: Western Austria
#       groups: [AT-7, AT-8]
#     AT-KU:
#       name: Kufstein district
#       within: AT-7
#       names: [Kufstein, Wörgl]

models:
  all: bundled
  # toxicity: unitary/toxic-bert
  # emotion: models/emotion
  # sentiment:
  #   model: models/sentiment
  #   languages: [de]
  #   labels: {negative: LABEL_0, neutral: LABEL_1, positive: LABEL_2}
  # suicide:
  #   model: published
  #   query: suicid*
  precision: auto
  device: cpu
  # threads: 2
  # sample: 5%
  # sample_seed: 1

# signals:
#   - signals/loneliness.json
#   - {file: signals/stance.json, query: vaccin*}

retention:
  text: 3d
  lateness: 2d
  labelling: 7d

alerts:
  false_alarms_per_month: 2
  method: adaptive
  lag: 5m
  reject_share: 0.05

# delivery:
#   dashboard: https://tidewatch.example.org
#   recipients:
#     duty:
#       type: slack
#       url: {env: SLACK_URL}
#       kinds: [episodes]
#       topics: [heat]
#       signals: [posts, suicide]
#       places: [AT-7]
#       digest: "08:00"
#       at_once: [distress, high, medium death]
#     pager:
#       type: webhook
#       url: https://pager.example.org/tidewatch
#       secret: {env: WEBHOOK_SECRET}
#       revisions: true
#     team:
#       type: email
#       server: smtp.example.org
#       port: 587
#       security: starttls
#       user: tidewatch
#       password: {env: SMTP_PASSWORD}
#       from: tidewatch@example.org
#       to: [team@example.org]

# cluster:
#   kafka:
#     servers: [kafka-1.example.org:9093, kafka-2.example.org:9093]
#     client:
#       security.protocol: SASL_SSL
#       sasl.mechanism: SCRAM-SHA-512
#       sasl.jaas.config: {env: KAFKA_JAAS}
#     partitions: 8
#     replication: 3
#   flink:
#     address: http://jobmanager.example.org:8081
#     parallelism: 1
#   postgres:
#     url: postgresql://db.example.org/tidewatch?sslmode=verify-full
#     user: tidewatch
#     password: {env: POSTGRES_PASSWORD}
#   checkpoints: /mnt/tidewatch/checkpoints
#   secret: {env: TIDEWATCH_SECRET}

web:
  address: 127.0.0.1
  port: 8480
  # url: https://tidewatch.example.org
  # token: {env: TIDEWATCH_TOKEN}
  # oidc:
  #   issuer: https://login.example.org/realms/health
  #   client_id: tidewatch
  #   client_secret: {env: OIDC_CLIENT_SECRET}
  #   scopes: [email, profile]
  #   name_claim: preferred_username
  #   role_claim: groups
  #   roles:
  #     admin: [it]
  #     analyst: [epidemiology]
  #     viewer: [staff]
  #   session: 12h
