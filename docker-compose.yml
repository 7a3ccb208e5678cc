# Tidewatch on Kafka, Flink and TimescaleDB, with Grafana. See docs/operations.md#with-docker.
#
# After editing deploy/settings/tidewatch.yaml, which must be readable by all:  docker compose restart tidewatch
# Secrets that it names with {env: NAME} go in deploy/tokens.env, as NAME=value; then  docker compose up --detach
# Model folders and signal files go in deploy/settings too, and HF_TOKEN and TIDEWATCH_CHAT_* in deploy/tokens.env.
# To run a command:  docker compose exec tidewatch tidewatch export live > signals.csv
#
# To upgrade, to switch profiles, or to copy all volumes at one moment:
#   docker compose stop tidewatch
#   docker compose run --rm --no-deps tidewatch submit --stop
#   docker compose down      # keeps the volumes; copy them now, with .env
#   git pull && docker compose up --build --detach
#
# In .env:
#   COMPOSE_PROFILES    cpu, or gpu, which needs NVIDIA's driver and Container Toolkit and starts a new version of
#                       every series. Its services are tidewatch-gpu and one taskmanager-gpu.
#   TASKMANAGERS        The live job takes 'parallelism' of them, and so does each replay.
#   TASKMANAGER_MEMORY  3g by default.
#   DATABASE_MEMORY     2GB by default. Like the passwords, it is read only when the database is made.
name: tidewatch

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-health: &health
  interval: 15s
  timeout: 15s
  retries: 5
  start_period: 2m

x-gpu: &gpu
  reservations:
    devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

# Tidewatch downloads and calibrates a model once, and the TaskManagers find it there.
x-models: &models
  HF_HOME: /var/lib/tidewatch/models/huggingface
  TIDEWATCH_CACHE: /var/lib/tidewatch/models/cache

# Kafka and Flink ask for no password, so only Tidewatch shares their network, and they publish no port.
x-flink: &flink
  <<: *service
  build: {context: ., target: flink}
  networks: [pipeline]
  volumes: ["checkpoints:/var/lib/tidewatch/checkpoints"]
  environment:
    <<: *models
    # The model takes native memory, and each job leaves classes behind.
    FLINK_PROPERTIES: |
      jobmanager.rpc.address: jobmanager
      taskmanager.numberOfTaskSlots: 1
      taskmanager.memory.process.size: ${TASKMANAGER_MEMORY:-3g}
      taskmanager.memory.jvm-overhead.fraction: 0.3
      taskmanager.memory.jvm-overhead.max: 8g
      taskmanager.memory.jvm-metaspace.size: 512m

x-taskmanager: &taskmanager
  <<: *flink
  command: taskmanager
  volumes:
    - ./deploy/settings:/etc/tidewatch:ro
    - models:/var/lib/tidewatch/models
    - checkpoints:/var/lib/tidewatch/checkpoints
  # For HF_TOKEN and the chat server's address and key.
  env_file: [{path: deploy/tokens.env, required: false}]
  depends_on:
    jobmanager: {condition: service_healthy}
  healthcheck:
    <<: *health
    # The JobManager lists it, under its address.
    test: wget -qO- http://jobmanager:8081/taskmanagers | grep -qF "$$(hostname -i | cut -d ' ' -f 1):"

x-tidewatch: &tidewatch
  <<: *service
  command: run
  networks: [pipeline, store]
  ports: ["127.0.0.1:8480:8480"]
  volumes:
    - ./deploy/settings:/etc/tidewatch:ro
    - tidewatch:/var/lib/tidewatch/state
    - models:/var/lib/tidewatch/models
    - checkpoints:/var/lib/tidewatch/checkpoints
  # The tokens of sources and recipients.
  env_file: [{path: deploy/tokens.env, required: false}]
  environment:
    <<: *models
    TIDEWATCH_CONFIG: /etc/tidewatch/tidewatch.yaml
    TIDEWATCH_SECRET: ${TIDEWATCH_SECRET:?run deploy/make-env}
    TIDEWATCH_TOKEN: ${TIDEWATCH_TOKEN:?run deploy/make-env}
    STORE_PASSWORD: ${STORE_PASSWORD:?run deploy/make-env}
  stop_grace_period: 40s
  healthcheck:
    <<: *health
    test: wget -qO /dev/null http://127.0.0.1:8480/readyz

x-needs: &needs
  kafka: {condition: service_healthy}
  timescaledb: {condition: service_healthy}

services:
  tidewatch:
    <<: *tidewatch
    profiles: [cpu]
    build: {context: ., target: tidewatch}
    depends_on:
      <<: *needs
      taskmanager: {condition: service_healthy}

  taskmanager:
    <<: *taskmanager
    profiles: [cpu]
    deploy:
      replicas: ${TASKMANAGERS:-2}

  # The job takes its libraries from here, and the API scores here.
  tidewatch-gpu:
    <<: *tidewatch
    profiles: [gpu]
    build: {context: ., target: tidewatch, args: {DEVICE: gpu}}
    deploy: {resources: *gpu}
    depends_on:
      <<: *needs
      taskmanager-gpu: {condition: service_healthy}

  taskmanager-gpu:
    <<: *taskmanager
    profiles: [gpu]
    build: {context: ., target: flink-gpu, args: {DEVICE: gpu}}
    deploy: {resources: *gpu}

  jobmanager:
    <<: *flink
    command: jobmanager
    healthcheck:
      <<: *health
      test: wget -qO /dev/null http://127.0.0.1:8081/overview

  kafka:
    <<: *service
    image: apache/kafka:4.2.2
    networks: [pipeline]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      # There is no replica to recover from, so a write is on disk before it is acknowledged.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
    stop_grace_period: 40s
    healthcheck:
      <<: *health
      test: /opt/kafka/bin/kafka-broker-api-versions.sh --bootstrap-server kafka:9092

  timescaledb:
    <<: *service
    image: timescale/timescaledb:2.22.1-pg17
    networks: [store]
    shm_size: 256mb
    volumes:
      - timescaledb:/var/lib/postgresql/data
      - ./deploy/database.sql:/docker-entrypoint-initdb.d/100_tidewatch.sql:ro
    environment:
      POSTGRES_DB: tidewatch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/make-env}
      STORE_PASSWORD: ${STORE_PASSWORD:?run deploy/make-env}
      READER_PASSWORD: ${READER_PASSWORD:?run deploy/make-env}
      TIMESCALEDB_TELEMETRY: "off"
      # Its tuning would otherwise plan for all of the host's memory.
      TS_TUNE_MEMORY: ${DATABASE_MEMORY:-2GB}
    healthcheck:
      <<: *health
      # The server that sets the database up listens on no port.
      test: pg_isready --host 127.0.0.1 --username postgres

  grafana:
    <<: *service
    image: grafana/grafana:12.3.1
    networks: [store]
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - grafana:/var/lib/grafana
      - ./deploy/grafana/datasources:/etc/grafana/provisioning/datasources:ro
      - ./deploy/grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
    environment:
      READER_PASSWORD: ${READER_PASSWORD:?run deploy/make-env}
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/make-env}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/tidewatch.json
      # Each of these would call a host outside.
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED: "true"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
      GF_SNAPSHOTS_EXTERNAL_ENABLED: "false"
    depends_on:
      timescaledb: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: wget -qO /dev/null http://127.0.0.1:3000/api/health

networks:
  pipeline:
  store:

volumes:
  checkpoints:
  grafana:
  kafka:
  models:
  tidewatch:
  timescaledb:
