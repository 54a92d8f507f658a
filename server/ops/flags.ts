/** The settings of `battleship serve` as flags and variables. It imports nothing, so help is quick. */

export interface Flag {
  flag: string;
  /** What the value is called in the help. */
  value: string;
  variable: string;
  help: string;
}

function flag(name: string, value: string, help: string, variable?: string): Flag {
  const usual = name.toUpperCase().replaceAll("-", "_");
  return { flag: `--${name}`, value, variable: variable ?? usual, help };
}

export const FLAGS = {
  port: flag("port", "number", "port to listen on, 0 for any free one (default 3000)"),
  host: flag("host", "address", "address to listen on (default all interfaces)"),
  redis: flag(
    "redis",
    "url",
    'redis:// or rediss:// address, or "memory" (default a private Redis if one is installed, else SQLite)',
    "REDIS_URL",
  ),
  redisMode: flag(
    "redis-mode",
    "mode",
    "single, sentinel or cluster; the last two take several addresses with commas (default single)",
  ),
  redisMaster: flag(
    "redis-master",
    "name",
    "the master that the Sentinels are asked for (default mymaster)",
  ),
  redisSentinelAuth: flag(
    "redis-sentinel-auth",
    "text",
    'password, user:password or "none", for the Sentinels (default as in --redis)',
  ),
  redisCa: flag("redis-ca", "file", "PEM file of the authority that signed Redis's certificates"),
  waitReplicas: flag(
    "wait-replicas",
    "number",
    "acknowledge and show nothing until this many replicas have it (default 0)",
  ),
  keyPrefix: flag("key-prefix", "text", "start of every Redis key (default battleship)"),
  database: flag(
    "database",
    "url",
    'postgres://…, sqlite:PATH or "none" (default SQLite in the data folder, or none if --redis names a Redis)',
    "DATABASE_URL",
  ),
  dataDir: flag(
    "data-dir",
    "folder",
    "for the private Redis and SQLite (default your data folder)",
  ),
  publicUrl: flag("public-url", "url", "the address that players use, for invitations"),
  allowedOrigins: flag("allowed-origins", "list", "other sites whose pages may connect, or *"),
  pushServices: flag("push-services", "list", "push services to allow besides the browsers' own"),
  trustProxy: flag("trust-proxy", "list", "addresses of the proxies in front, or their number"),
  rateLimits: flag("rate-limits", "on|off", "limit each connection and address (default on)"),
  loadToken: flag("load-token", "text", "lets a load test skip the rate limits"),
  maxConnections: flag("max-connections", "number", "(default what the open-file limit allows)"),
  chat: flag("chat", "on|off", "let players chat (default on)"),
  lobby: flag("lobby", "on|off", "offer quick match and the public lists (default on)"),
  blockedWords: flag("blocked-words", "file", "more words to keep out of public names, one a line"),
  allowedWords: flag("allowed-words", "file", "words to let into public names, one a line"),
  botDelayMs: flag("bot-delay-ms", "ms", "the computer's pause before it fires (default 700)"),
  claimSeconds: flag(
    "claim-seconds",
    "seconds",
    "how long a player may be away before the opponent can claim the game (default 30)",
  ),
  retentionDays: flag("retention-days", "days", "keep a room after its last event (default 30)"),
  metricsPort: flag("metrics-port", "number", "serve Prometheus metrics there (default off)"),
  logLevel: flag("log-level", "level", "debug, info, warn, error or silent (default info)"),
};
