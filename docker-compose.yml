# Two environment services and two graders on a durable Valkey, the gateway, and one evaluation.
# docs/deployment.md describes it.
name: deskgym

x-deskgym: &deskgym
  build: .
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s # Longer than a drain.

x-access: &access
  # The ports are published on 127.0.0.1 only. A token that is set here is still required.
  DESKGYM_ALLOW_ANONYMOUS: "true"
  DESKGYM_OPERATOR_TOKEN: ${DESKGYM_OPERATOR_TOKEN:-}

x-checks: &checks
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 60s

x-env: &env
  <<: *deskgym
  command: [python, -m, env_service]
  environment:
    <<: *access
    DESKGYM_AGENT_TOKEN: ${DESKGYM_AGENT_TOKEN:-}
    DESKGYM_LISTEN: 0.0.0.0:50051
    DESKGYM_GRADER: grader:50052
    DESKGYM_STORE: redis://valkey:6379
  networks:
    default:
      aliases: [env]
  healthcheck:
    <<: *checks
    test: [CMD, deskgym, health, "127.0.0.1:50051"]
  depends_on:
    valkey: {condition: service_healthy}
    grader: {condition: service_healthy}

services:
  valkey:
    image: valkey/valkey:9-alpine
    command: >-
      valkey-server --bind 0.0.0.0 --port 6379 --protected-mode no --dir /data --save ""
      --appendonly yes --appendfsync always
      --maxmemory ${VALKEY_MAXMEMORY:-2gb} --maxmemory-policy noeviction
    expose: ["6379"]
    volumes: ["episodes:/data"]
    restart: unless-stopped
    healthcheck:
      <<: *checks
      test: [CMD, valkey-cli, -e, -p, "6379", ping]

  grader:
    <<: *deskgym
    command: [python, -m, grader_service]
    environment:
      <<: *access
      DESKGYM_LISTEN: 0.0.0.0:50052
    expose: ["50052"]
    deploy:
      replicas: 2
    healthcheck:
      <<: *checks
      test: [CMD, deskgym, health, "127.0.0.1:50052"]

  # Two services, since each needs a port of its own on the host. The name `env` reaches both.
  env-1:
    <<: *env
    ports: ["127.0.0.1:50051:50051"]

  env-2:
    <<: *env
    ports: ["127.0.0.1:50053:50051"]

  gateway:
    <<: *deskgym
    command: [deskgym, gateway]
    environment: # It holds no token: it passes on its callers'.
      DESKGYM_ALLOW_ANONYMOUS: "true"
      DESKGYM_ADDRESS: env:50051
      DESKGYM_HTTP: 0.0.0.0:8000
      DESKGYM_HTTP_HOSTS: gateway
      DESKGYM_GRPC_ADDRESS: 127.0.0.1:50051 # as the host reaches it
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      <<: *checks
      test:
        - CMD
        - python
        - -c
        - import httpx; httpx.get("http://127.0.0.1:8000/health", trust_env=False).raise_for_status()
    depends_on:
      env-1: {condition: service_healthy}
      env-2: {condition: service_healthy}

  eval:
    <<: *deskgym
    restart: "no"
    command: [deskgym, eval, --seeds, 0-9]
    environment:
      DESKGYM_ADDRESS: env:50051
      DESKGYM_TOKEN: ${DESKGYM_OPERATOR_TOKEN:-}
    volumes: ["runs:/data"]
    depends_on:
      env-1: {condition: service_healthy}
      env-2: {condition: service_healthy}

volumes:
  episodes:
  runs:
