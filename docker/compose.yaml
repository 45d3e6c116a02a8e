# The whole system on one machine. Its ports are published on loopback only. See docs/deploying.md.
name: gistline

x-hardened: &hardened
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  restart: unless-stopped
  logging: {driver: local}

# No `image`: each service gets a tag of its own, since builds that run at once collide on one. They share all layers.
x-slim: &slim
  pull_policy: build
  build: {context: .., dockerfile: docker/Dockerfile, target: slim}

x-cpu: &cpu
  pull_policy: build
  build: {context: .., dockerfile: docker/Dockerfile, target: cpu}

x-service: &service
  <<: *hardened
  stop_grace_period: 30s
  depends_on:
    migrate: {condition: service_completed_successfully}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:9464/healthz')"]
    interval: 10s
    start_period: 2m

x-metrics: &metrics
  GISTLINE_METRICS_HOST: "::"
  GISTLINE_METRICS_PORT: "9464"

x-worker: &worker
  <<: *metrics
  GISTLINE_BROKER_URL: ${BROKER_URL:?run scripts/make-secrets docker/secrets, and set COMPOSE_ENV_FILES=docker/secrets/env}

services:
  postgres:
    <<: *hardened
    image: postgres:17-bookworm
    user: "999:999"
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    secrets:
      - {source: roles.sql, target: /docker-entrypoint-initdb.d/roles.sql}
    volumes: ["postgres:/var/lib/postgresql/data"]
    tmpfs: [/tmp, "/var/run/postgresql:uid=999,gid=999"]
    shm_size: 256m
    ports: ["127.0.0.1:8742:5432"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 5s
      start_period: 1m

  rabbitmq:
    <<: *hardened
    image: rabbitmq:4.2
    user: "999:999"
    hostname: rabbitmq  # it files its data under this name
    environment:
      RABBITMQ_DEFAULT_USER: gistline
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?}
    volumes: ["rabbitmq:/var/lib/rabbitmq"]
    ports: ["127.0.0.1:8743:5672"]

  migrate:
    <<: [*slim, *hardened]
    command: [db, migrate]
    restart: on-failure
    depends_on:
      postgres: {condition: service_healthy}
    environment:
      GISTLINE_DATABASE_URL: ${OWNER_DATABASE_URL:?}

  ingest:
    <<: [*slim, *service]
    command: [serve, ingest]
    environment:
      <<: *worker
      GISTLINE_DATABASE_URL: ${INGEST_DATABASE_URL:?}
      GISTLINE_INGEST_ADDRESS: "[::]:50051"
      GISTLINE_GRPC_TOKEN: ${INGEST_TOKEN:?}
      GISTLINE_TLS_CERT: /run/secrets/ingest.crt
      GISTLINE_TLS_KEY: /run/secrets/ingest.key
    secrets: [ingest.crt, ingest.key]
    ports: ["127.0.0.1:8741:50051"]

  feeds:
    <<: [*slim, *service]
    command: [serve, feeds]
    environment:
      <<: *worker
      GISTLINE_DATABASE_URL: ${FEEDS_DATABASE_URL:?CHANGELOG.md says how to add this role to older secrets}
      GISTLINE_FEED_KEY: ${FEED_KEY:?CHANGELOG.md says how to add this key to older secrets}

  clusterer:
    <<: [*cpu, *service]
    command: [serve, clusterer]
    environment:
      <<: *worker
      GISTLINE_DATABASE_URL: ${CLUSTERER_DATABASE_URL:?}

  extractor:
    <<: [*cpu, *service]
    command: [serve, extractor]
    environment:
      <<: *worker
      GISTLINE_DATABASE_URL: ${EXTRACTOR_DATABASE_URL:?}

  miner:
    <<: [*slim, *service]
    command: [serve, miner]
    environment:
      <<: *worker
      GISTLINE_DATABASE_URL: ${MINER_DATABASE_URL:?}
      GISTLINE_SUMMARIZER_ADDRESS: summarizer:50051
      GISTLINE_GRPC_TOKEN: ${SUMMARIZER_TOKEN:?}
      GISTLINE_TLS_CA: /run/secrets/summarizer.crt
      GISTLINE_LLM_URL: ${LLM_URL:-}  # a language model is optional: see docs/llm.md
      GISTLINE_LLM_MODEL: ${LLM_MODEL:-}
      GISTLINE_LLM_KEY: ${LLM_KEY:-}
      GISTLINE_LLM_CALLS_PER_MINUTE: ${LLM_CALLS_PER_MINUTE:-}
    secrets: [summarizer.crt]
    networks: [default, summarizer]

  summarizer:
    <<: [*cpu, *service]
    command: [serve, summarizer]
    depends_on: {}
    environment:
      <<: *metrics
      GISTLINE_SUMMARIZER_ADDRESS: "[::]:50051"
      GISTLINE_GRPC_TOKEN: ${SUMMARIZER_TOKEN:?}
      GISTLINE_TLS_CERT: /run/secrets/summarizer.crt
      GISTLINE_TLS_KEY: /run/secrets/summarizer.key
    secrets: [summarizer.crt, summarizer.key]
    networks: [summarizer]

  web:
    <<: [*slim, *service]
    command: [serve, web]
    environment:
      <<: *metrics
      GISTLINE_DATABASE_URL: ${WEB_DATABASE_URL:?}
      GISTLINE_WEB_HOST: "::"
      GISTLINE_WEB_PORT: "8740"
      GISTLINE_WEB_PROXIES: "*"  # the port is published on loopback, but its callers show as the bridge's gateway
      GISTLINE_WEB_TOKEN: ${WEB_TOKEN:?}
      GISTLINE_EDITOR_TOKEN: ${EDITOR_TOKEN:-}  # editing over HTTP is off without it: see docs/editing.md
      GISTLINE_EDITOR_DATABASE_URL: ${EDITOR_DATABASE_URL:-}
    ports: ["127.0.0.1:8740:8740"]

networks:
  summarizer: {internal: true}

volumes:
  postgres:
  rabbitmq:

secrets:
  roles.sql: {file: secrets/roles.sql}
  ingest.crt: {file: secrets/ingest.crt}
  ingest.key: {file: secrets/ingest.key}
  summarizer.crt: {file: secrets/summarizer.crt}
  summarizer.key: {file: secrets/summarizer.key}
