# Two nodes on one durable Redis and one PostgreSQL, behind nginx, over HTTP. Add compose.tls.yaml for HTTPS.
name: battleship

x-node: &node
  build: ..
  restart: unless-stopped
  environment:
    REDIS_URL: redis://redis:6379
    DATABASE_URL: postgres://battleship@postgres/battleship
    # Apart from the URL, so that it needs no escaping.
    PGPASSWORD: &database-password ${POSTGRES_PASSWORD:-battleship}
    # A node publishes no port, so there is always one proxy before it: nginx.
    TRUST_PROXY: "1"
    PUBLIC_URL: ${PUBLIC_URL:-}
    PUSH_SERVICES: ${PUSH_SERVICES:-}
  depends_on:
    redis: { condition: service_healthy }
    postgres: { condition: service_healthy }
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: &open-files
    nofile: 65536
  logging: &rotated
    driver: local

services:
  # nginx looks a name up only at its start, so a node keeps its address when it is replaced.
  node1:
    <<: *node
    networks:
      front: { ipv4_address: "${SUBNET:-172.29.87}.11" }
      store:
  node2:
    <<: *node
    networks:
      front: { ipv4_address: "${SUBNET:-172.29.87}.12" }
      store:

  redis:
    image: redis:7
    # Each shot is on the disk before it is acknowledged, and no room is dropped to make space.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    restart: unless-stopped
    volumes: ["games:/data"]
    networks: [store]
    healthcheck:
      # While Redis loads its data it answers with an error, and redis-cli still succeeds.
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 5m
    logging: *rotated

  postgres:
    # Another major version cannot read this one's volume. Move to it with a backup.
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: battleship
      POSTGRES_PASSWORD: *database-password
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [store]
    shm_size: 256mb
    healthcheck:
      # Over TCP, because at its first start a temporary server answers on the Unix socket.
      test: pg_isready -h 127.0.0.1 -U battleship
      interval: 2s
      start_period: 5m
    logging: *rotated

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["${HTTP_PORT:-80}:80"]
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/http.conf:/etc/nginx/listen.conf:ro
    # Docker forgets the name of a stopped container, and nginx would then refuse to start.
    extra_hosts:
      node1: ${SUBNET:-172.29.87}.11
      node2: ${SUBNET:-172.29.87}.12
    networks: [front]
    depends_on: [node1, node2]
    ulimits: *open-files
    logging: *rotated

networks:
  front:
    ipam:
      config:
        - subnet: ${SUBNET:-172.29.87}.0/24
          ip_range: ${SUBNET:-172.29.87}.128/25
  # Whoever reaches Redis can read every hidden fleet, and PostgreSQL holds the accounts.
  store:
    internal: true

volumes:
  games:
  database:
