/** Logs go to standard output: one JSON object a line, or plain lines on a terminal. */
import type { TokenBucket } from "limiter";
import { LRUCache } from "lru-cache";
import { pino, type DestinationStream, type Logger, type LoggerOptions } from "pino";
import pretty from "pino-pretty";
import { fullBucket } from "./full-bucket.ts";
import type { Settings } from "./settings.ts";

/** For each message apart, so that a flood of one hides no other. */
const RATE = { burst: 200, perSecond: 20 };
const REPORT_DROPPED_AFTER_MS = 10_000;

export function createLogger(level: Settings["logLevel"], output?: DestinationStream): Logger {
  const hooks = { logMethod: limitRate() };
  if (output ?? !process.stdout.isTTY) {
    const formatters = { level: (label: string) => ({ level: label }) };
    return pino({ level, hooks, formatters, timestamp: pino.stdTimeFunctions.isoTime }, output);
  }
  const style = { ignore: "pid,hostname,url", translateTime: "SYS:HH:MM:ss", singleLine: true };
  return pino({ level, hooks }, pretty({ ...style, sync: true }));
}

function limitRate(): NonNullable<LoggerOptions["hooks"]>["logMethod"] {
  const byMessage = new LRUCache<string, { lines: TokenBucket; dropped: number }>({ max: 1000 });
  return function (args, write) {
    const message = args.find((arg) => typeof arg === "string") ?? "";
    const kind = byMessage.get(message) ?? {
      lines: fullBucket(RATE.burst, RATE.perSecond, 1000),
      dropped: 0,
    };
    byMessage.set(message, kind);
    if (kind.lines.tryRemoveTokens(1)) {
      write.apply(this, args);
    } else if (kind.dropped++ === 0) {
      setTimeout(() => {
        this.warn({ like: message, count: kind.dropped }, "Lines were left out of the log.");
        kind.dropped = 0;
      }, REPORT_DROPPED_AFTER_MS).unref();
    }
  };
}
