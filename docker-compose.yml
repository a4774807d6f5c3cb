# Two environment services and two graders on a durable Valkey, the gateway, and one evaluation.
# The profile `cluster` adds a Valkey cluster and a service on it. docs/deployment.md describes both.
name: deskgym

x-deskgym: &deskgym
  build: .
  init: true # It reaps orphans, and passes signals on.
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s # Longer than a drain.

# ENVIRONMENTS=./FOLDER gives both services a folder of your own environments.
x-environments: &environments
  - ${ENVIRONMENTS:-./examples/environments}:/environments:ro

x-service: &service
  DESKGYM_ENVIRONMENTS: ${ENVIRONMENTS:+/environments}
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
  volumes: *environments
  environment: &env-settings
    <<: *service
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

x-node: &node
  profiles: [cluster]
  image: valkey/valkey:9-alpine
  command: >-
    valkey-server --bind 0.0.0.0 --port 6379 --protected-mode no --dir /data --save ""
    --appendonly yes --appendfsync always
    --maxmemory ${VALKEY_MAXMEMORY:-2gb} --maxmemory-policy noeviction
    --cluster-enabled yes --cluster-port 16379 --cluster-node-timeout 3000
    --cluster-require-full-coverage no --cluster-allow-replica-migration no
  expose: ["6379", "16379"]
  restart: unless-stopped
  healthcheck:
    <<: *checks
    test: [CMD, valkey-cli, -e, -p, "6379", ping]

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
    volumes: *environments
    environment:
      <<: *service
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
      DESKGYM_HTTP_ONE_USER: ${DESKGYM_HTTP_ONE_USER:-}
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
    command: [deskgym, eval, --agent, scripted, --seeds, 0-9]
    environment:
      DESKGYM_ADDRESS: env:50051
      DESKGYM_TOKEN: ${DESKGYM_OPERATOR_TOKEN:-}
    volumes: ["runs:/data"]
    depends_on:
      env-1: {condition: service_healthy}
      env-2: {condition: service_healthy}

  # Nodes know each other by IP address, so theirs are fixed.
  node-1:
    <<: *node
    volumes: ["node-1:/data"]
    networks: {cluster: {ipv4_address: 172.29.14.11}}

  node-2:
    <<: *node
    volumes: ["node-2:/data"]
    networks: {cluster: {ipv4_address: 172.29.14.12}}

  node-3:
    <<: *node
    volumes: ["node-3:/data"]
    networks: {cluster: {ipv4_address: 172.29.14.13}}

  node-4:
    <<: *node
    volumes: ["node-4:/data"]
    networks: {cluster: {ipv4_address: 172.29.14.14}}

  node-5:
    <<: *node
    volumes: ["node-5:/data"]
    networks: {cluster: {ipv4_address: 172.29.14.15}}

  node-6:
    <<: *node
    volumes: ["node-6:/data"]
    networks: {cluster: {ipv4_address: 172.29.14.16}}

  # Makes three primaries with a replica each, unless the nodes are a cluster already.
  join-nodes:
    profiles: [cluster]
    image: valkey/valkey:9-alpine
    command:
      - sh
      - -c
      - >-
        valkey-cli -u redis://node-1:6379 cluster info | grep -q 'cluster_slots_assigned.16384' ||
        valkey-cli --cluster-yes --cluster-replicas 1 --cluster create
        node-1:6379 node-2:6379 node-3:6379 node-4:6379 node-5:6379 node-6:6379
    networks: [cluster]
    depends_on:
      node-1: {condition: service_healthy}
      node-2: {condition: service_healthy}
      node-3: {condition: service_healthy}
      node-4: {condition: service_healthy}
      node-5: {condition: service_healthy}
      node-6: {condition: service_healthy}

  env-cluster:
    <<: *env
    profiles: [cluster]
    environment:
      <<: *env-settings
      DESKGYM_STORE: redis+cluster://node-1:6379,node-2:6379,node-3:6379
      DESKGYM_STORE_REPLICAS: "1"
    networks: [default, cluster]
    ports: ["127.0.0.1:50055:50051"]
    depends_on:
      join-nodes: {condition: service_completed_successfully}
      grader: {condition: service_healthy}

networks:
  cluster:
    ipam:
      config: [{subnet: 172.29.14.0/24, ip_range: 172.29.14.128/25}]

volumes:
  episodes:
  runs:
  node-1:
  node-2:
  node-3:
  node-4:
  node-5:
  node-6:
