/** A node's settings, checked. Each may come as its own type or as text, from a flag or a variable. */
import envPaths from "env-paths";
import { z } from "zod";
import { FLAGS } from "./flags.ts";
import { StartError } from "./start-error.ts";

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;

/** The settings of `battleship serve`, with the same defaults. */
export interface ServerOptions {
  port?: number;
  host?: string;
  /** A `redis://` or `rediss://` URL, or `"memory"`. */
  redis?: string;
  redisMode?: "single" | "sentinel" | "cluster";
  redisMaster?: string;
  /** `password`, `user:password` or `"none"`. */
  redisSentinelAuth?: string;
  /** The path of a PEM file. */
  redisCa?: string;
  waitReplicas?: number;
  keyPrefix?: string;
  /** `postgres://…`, `sqlite:PATH` or `"none"`. */
  database?: string;
  dataDir?: string;
  /** The origins of push services to allow besides the browsers' own. */
  pushServices?: string[];
  publicUrl?: string;
  allowedOrigins?: string[];
  /** The proxies' addresses, or how many there are. */
  trustProxy?: string[] | number;
  rateLimits?: boolean;
  loadToken?: string;
  maxConnections?: number;
  chat?: boolean;
  /** False for no quick match and no public lists. */
  lobby?: boolean;
  /** The paths of files with a word on each line. */
  blockedWords?: string;
  allowedWords?: string;
  botDelayMs?: number;
  claimSeconds?: number;
  retentionDays?: number;
  metricsPort?: number;
  logLevel?: (typeof LOG_LEVELS)[number];
}

function number(expected: string, isValid: (value: number) => boolean): z.ZodType<number> {
  const read = (value: unknown): unknown =>
    typeof value === "string" && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value;
  return z.preprocess(read, z.number(expected).refine(isValid, expected));
}

function list(item: z.ZodType<string>): z.ZodType<string[]> {
  const read = (value: unknown): unknown =>
    Array.isArray(value) ? value : String(value).match(/[^\s,]+/g);
  return z.preprocess(read, z.array(item, "a list with commas"));
}

function origin(expected: string): z.ZodType<string> {
  const isBare = (text: string): boolean => {
    const url = URL.parse(text);
    return url !== null && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`;
  };
  return z
    .string(expected)
    .refine(isBare, expected)
    .transform((text) => new URL(text).origin);
}

const port = number(
  "a number from 0 to 65535",
  (n) => Number.isInteger(n) && n >= 0 && n < 2 ** 16,
);
const text = z.string("text").min(1, "text");
const onOrOff = z.union([z.boolean(), z.stringbool()], "on or off");
const ORIGINS = "* or addresses with no path, such as https://example.com";

const SETTINGS = z.strictObject({
  port: port.default(3000),
  host: text.optional(),
  redis: text.optional(),
  redisMode: z
    .enum(["single", "sentinel", "cluster"], "single, sentinel or cluster")
    .default("single"),
  redisMaster: text.default("mymaster"),
  redisSentinelAuth: text.optional(),
  redisCa: text.optional(),
  waitReplicas: number(
    "a whole number from 0 to 100",
    (n) => Number.isInteger(n) && n >= 0 && n <= 100,
  ).default(0),
  // A brace would become the hash tag, and put every room in one slot of a Cluster.
  keyPrefix: text.regex(/^[^{}]+$/, "text without braces").default("battleship"),
  database: text.optional(),
  dataDir: text.default(() => envPaths("battleship", { suffix: "" }).data),
  publicUrl: origin("an address with no path, such as https://example.com").optional(),
  allowedOrigins: list(z.union([z.literal("*"), origin(ORIGINS)], ORIGINS)).default([]),
  pushServices: list(origin("addresses with no path, such as https://push.example.com")).default(
    [],
  ),
  trustProxy: list(text).default([]),
  rateLimits: onOrOff.default(true),
  loadToken: text.optional(),
  maxConnections: number("a whole number above 0", (n) => Number.isInteger(n) && n > 0).optional(),
  chat: onOrOff.default(true),
  lobby: onOrOff.default(true),
  blockedWords: text.optional(),
  allowedWords: text.optional(),
  botDelayMs: number("a number from 0 to 3600000", (n) => n >= 0 && n <= 3_600_000).default(700),
  claimSeconds: number("a number from 0 to 86400", (n) => n >= 0 && n <= 86_400).default(30),
  retentionDays: number("above 0 and at most 36500", (n) => n > 0 && n <= 36_500).default(30),
  metricsPort: port.optional(),
  logLevel: z.enum(LOG_LEVELS, `one of ${LOG_LEVELS.join(", ")}`).default("info"),
} satisfies Record<keyof ServerOptions | keyof typeof FLAGS, z.ZodType>);

export type Settings = z.output<typeof SETTINGS>;

/** The error does not repeat the value, which may be a password. */
export function readSettings(options: object): Settings {
  const parsed = SETTINGS.safeParse(options);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  if (issue?.code === "unrecognized_keys") {
    throw new StartError(`There is no setting named ${issue.keys.join(" or ")}.`);
  }
  const { flag, variable } = FLAGS[issue?.path[0] as keyof typeof FLAGS];
  throw new StartError(`${flag} (${variable}) must be ${issue?.message ?? "valid"}.`);
}
