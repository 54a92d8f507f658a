# For those who cannot lose a game: a master, two replicas and three Sentinels, and nodes that show
# nothing until a replica has it. Use it on top of compose.yaml, whose Redis is the first master.
x-sentinel-node: &node
  environment:
    REDIS_URL: redis://sentinel1,sentinel2,sentinel3
    REDIS_MODE: sentinel
    WAIT_REPLICAS: "1"
  depends_on: [sentinel1, sentinel2, sentinel3]

# Redis and Sentinel rewrite their configuration in a failover, so each keeps its own in its volume.
x-server: &server
  image: redis:7
  user: redis
  restart: unless-stopped
  command:
    - sh
    - -c
    - test -f /data/own.conf || echo "$$FIRST_CONFIG" > /data/own.conf; exec redis-server /data/own.conf $$OPTIONS
  logging:
    driver: local

x-master-settings: &master-settings
  OPTIONS: --appendonly yes --appendfsync always --maxmemory-policy noeviction
  FIRST_CONFIG: ""

x-replica: &replica
  <<: *server
  environment:
    <<: *master-settings
    FIRST_CONFIG: replicaof ${STORE_SUBNET:-172.29.88}.11 6379

x-sentinel: &sentinel
  <<: *server
  environment:
    OPTIONS: --sentinel
    FIRST_CONFIG: |
      port 26379
      sentinel monitor mymaster ${STORE_SUBNET:-172.29.88}.11 6379 2
      sentinel down-after-milliseconds mymaster 3000
      sentinel failover-timeout mymaster 15000

services:
  node1: *node
  node2: *node

  # Sentinels know servers by address, so each has a fixed one.
  redis:
    <<: *server
    environment: *master-settings
    networks: { store: { ipv4_address: "${STORE_SUBNET:-172.29.88}.11" } }
  redis2:
    <<: *replica
    volumes: ["games2:/data"]
    networks: { store: { ipv4_address: "${STORE_SUBNET:-172.29.88}.12" } }
  redis3:
    <<: *replica
    volumes: ["games3:/data"]
    networks: { store: { ipv4_address: "${STORE_SUBNET:-172.29.88}.13" } }
  sentinel1:
    <<: *sentinel
    volumes: ["sentinel1:/data"]
    networks: { store: { ipv4_address: "${STORE_SUBNET:-172.29.88}.21" } }
  sentinel2:
    <<: *sentinel
    volumes: ["sentinel2:/data"]
    networks: { store: { ipv4_address: "${STORE_SUBNET:-172.29.88}.22" } }
  sentinel3:
    <<: *sentinel
    volumes: ["sentinel3:/data"]
    networks: { store: { ipv4_address: "${STORE_SUBNET:-172.29.88}.23" } }

networks:
  store:
    ipam:
      config:
        - subnet: ${STORE_SUBNET:-172.29.88}.0/24
          ip_range: ${STORE_SUBNET:-172.29.88}.128/25

volumes:
  games2:
  games3:
  sentinel1:
  sentinel2:
  sentinel3:
