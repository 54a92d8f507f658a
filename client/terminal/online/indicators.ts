/** What changes with no event in the room: the prompt's countdowns, and the connection's state. */
import type { Client } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { Failure } from "../failure.ts";
import { absenceLines, secondsToClaim } from "./absence.ts";
import { secondsLeft } from "./clock.ts";
import type { Context } from "./context.ts";
import { describeTimeLeft } from "./duration.ts";
import type { LineQueue } from "./line-queue.ts";
import type { Screen } from "./screen.ts";
import { announcers } from "./announcements.ts";

const TICK_MS = 250;
/** A line that is answered sooner is not shown as being sent, so that the prompt does not flicker. */
const SLOW_REPLY_MS = 400;
/** In a new match or rematch, an opponent who is on their way in shows as absent for a moment. */
const ARRIVAL_MS = 2000;
/** A script that outruns the rate limit waits many times a second. */
const RETRY_NOTICE_INTERVAL_MS = 10_000;
/** A person can decide when to give up on a server; a script cannot. */
const SCRIPT_OUTAGE_LIMIT_MS = 120_000;

export const RETRY_NOTICE = "The server cannot take that just now. Retrying...";

/** Keeps the prompt current, and announces a claim. Gives the function that stops it. */
export function showCountdowns(context: Context, screen: Screen, queue: LineQueue): () => void {
  let announced: "none" | "counting" | "due" = "none";
  let presentAtMs = performance.now();
  const timer = setInterval(() => {
    const [turn, toClaim] = [secondsLeft(context.room), secondsToClaim(context.room)];
    if (toClaim === null) presentAtMs = performance.now();
    const claim = toClaim === 0 || performance.now() - presentAtMs > ARRIVAL_MS ? toClaim : null;
    const parts = [
      turn !== null && describeTimeLeft(turn),
      claim !== null && (claim === 0 ? "claim now" : `claim in ${claim} s`),
      queue.waitedMs > SLOW_REPLY_MS && "sending",
    ].filter(Boolean);
    screen.setPrompt(parts.length === 0 ? "> " : `[${parts.join(", ")}] > `);
    const stage = claim === null ? "none" : claim > 0 ? "counting" : "due";
    if (stage === announced) return;
    announced = stage;
    if (claim !== null) context.print(...absenceLines(context.room));
  }, TICK_MS);
  return () => clearInterval(timer);
}

/** Gives the function that stops it. */
export function reportConnection(
  output: Pick<Context, "print" | "isScript">,
  client: Client,
  fail: (error: Failure) => void,
): () => void {
  let outageTimer: NodeJS.Timeout | undefined;
  let wasOffline = false;
  let noticedAtMs = -Infinity;
  const say = (line: string): void => output.print(paint("yellow", line));
  announcers.set(client, say);
  const stopListening = client.onStatus((status) => {
    if (status === "offline") say("Connection lost. Reconnecting...");
    else if (wasOffline && status !== "closed") say("Connected again.");
    wasOffline = status === "offline";
    if (status === "waiting" && performance.now() - noticedAtMs > RETRY_NOTICE_INTERVAL_MS) {
      noticedAtMs = performance.now();
      say(RETRY_NOTICE);
    }
    if (status === "online") {
      clearTimeout(outageTimer);
      outageTimer = undefined;
    } else if (output.isScript) {
      const failure = new Failure("The server has been away for two minutes.");
      outageTimer ??= setTimeout(fail, SCRIPT_OUTAGE_LIMIT_MS, failure);
    }
  });
  return () => {
    announcers.delete(client);
    stopListening();
    clearTimeout(outageTimer);
  };
}
