/** Where a Redis is, and how to name it without its password. */
import type { RedisOptions } from "ioredis";
import { StartError } from "../../ops/start-error.ts";

export interface Server {
  host: string;
  port: number;
}

export type Credentials = Pick<RedisOptions, "username" | "password">;

export interface RedisAddress {
  /** Those of the first server. */
  options: Pick<RedisOptions, "host" | "port" | "path" | "username" | "password" | "db" | "tls">;
  /** The one Redis, or the Sentinels, or the members of a Cluster to start from. */
  servers: Server[];
  /** Safe to log. */
  label: string;
}

const DEFAULT_PORT = 6379;

/**
 * Several whole URLs with commas between them, or one URL with several hosts. The first gives the
 * credentials, the database and whether to use TLS, and the others must not contradict it.
 */
export function readRedisUrls(text: string, defaultPort = DEFAULT_PORT): RedisAddress {
  const urls = text.split(/\s*,\s*(?=rediss?:\/\/)/).flatMap((url) => {
    // A password may hold a comma, so only what follows it is a list.
    const [, start = "", hosts = url, end = ""] = /^(\w+:\/\/(?:.*@)?)([^/]*)(.*)$/.exec(url) ?? [];
    return hosts.split(",").map((host) => start + host.trim() + end);
  });
  const [first = readRedisUrl(""), ...others] = urls.map((url) => readRedisUrl(url, defaultPort));
  for (const { options } of others) {
    const differs = (name: "username" | "password" | "db"): boolean =>
      Boolean(options[name]) && options[name] !== first.options[name];
    if (
      differs("username") ||
      differs("password") ||
      differs("db") ||
      !options.tls !== !first.options.tls
    ) {
      throw new StartError(
        "The addresses in REDIS_URL must share a scheme, user, password and database.",
      );
    }
  }
  const all = [first, ...others];
  return {
    options: first.options,
    servers: all.flatMap(({ servers }) => servers),
    label: all.map(({ label }) => label).join(","),
  };
}

/** No message here repeats the text, which may hold a password even when it is malformed. */
export function readRedisUrl(text: string, defaultPort = DEFAULT_PORT): RedisAddress {
  const url = URL.parse(text);
  if (!url || !["redis:", "rediss:"].includes(url.protocol) || url.hostname === "") {
    throw new StartError(
      'REDIS_URL must be "memory" or redis[s]://[user:password@]host[:port][/database].',
    );
  }
  const database = url.pathname.slice(1) || "0";
  if (!/^\d+$/.test(database) || url.search !== "" || url.hash !== "") {
    throw new StartError(
      "REDIS_URL may end only in a database number. Percent-encode any / ? or # in its password.",
    );
  }
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = url.port === "" ? defaultPort : Number(url.port);
  return {
    options: {
      host,
      port,
      username: decode(url.username),
      password: decode(url.password),
      db: Number(database),
      tls: url.protocol === "rediss:" ? {} : undefined,
    },
    servers: [{ host, port }],
    label: `${url.protocol}//${url.hostname}:${port}${url.pathname}`,
  };
}

function decode(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    throw new StartError("A % in REDIS_URL's user or password must be written %25.");
  }
}
