/** A game and its rematches: typed lines run in order while the room's changes are printed. */
import type { Client, Room, Status, View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { Failure } from "../failure.ts";
import type { Links } from "./address.ts";
import { isLocal, runLine } from "./commands.ts";
import type { Context } from "./context.ts";
import { awaitsRematch, changeReport, openingReport, secondsLeft } from "./report.ts";
import { Screen } from "./screen.ts";

const CLOCK_TICK_MS = 250;
/** A person can decide when to give up on a server; a script cannot. */
const SCRIPT_OUTAGE_LIMIT_MS = 120_000;

const STATUS_LINES: Partial<Record<Status, string>> = {
  offline: "Connection lost. Reconnecting...",
  waiting: "The server cannot reach the game just now. Retrying...",
  online: "Connected again.",
};

/** A room of a session, with what is printed on entering and leaving it. */
export interface SessionRoom {
  room: Room;
  links: Links | null;
  greeting: string[];
  /** Printed on leaving a game that has not ended. */
  farewell: string | null;
}

export async function runSession(
  client: Client,
  first: SessionRoom,
  enterRematch: (code: string) => Promise<SessionRoom>,
): Promise<void> {
  let current = first;
  const ending = new AbortController();
  const ended = new Promise((resolve) => ending.signal.addEventListener("abort", resolve));
  const quit = (): void => ending.abort(null);
  const fail = (error: unknown): void => ending.abort(error);
  let queue = Promise.resolve();

  const run = async (line: string): Promise<void> => {
    if (!ending.signal.aborted) await runLine(context, line).catch(fail);
  };
  const screen: Screen = new Screen({
    onLine(line) {
      if (screen.isTyped && client.status !== "online" && isLocal(line)) void run(line);
      else queue = queue.then(() => run(line));
    },
    // A spectator has nothing to say, so `watch URL < /dev/null` follows the whole game.
    onEnd() {
      if (context.room.view.you !== null) void queue.then(quit);
    },
    onQuit: quit,
  });
  const context: Context = {
    room: current.room,
    isScript: !screen.isTyped,
    draft: [],
    aimed: [],
    width: () => screen.width,
    print(...lines) {
      if (!ending.signal.aborted) screen.print(lines);
    },
    quit,
  };

  /** Gives the function that stops following the room. */
  function startFollowing({ room, links, greeting }: SessionRoom): () => void {
    Object.assign(context, { room, draft: [], aimed: [] });
    context.print(...greeting, ...openingReport(context, links));
    const stops = [reportChanges(context, links), showClock(screen, room), room.onClose(fail)];
    let isMoving = false;
    const handleEnd = ({ phase, next }: View): void => {
      if (phase !== "ended" || isMoving) return;
      if (!awaitsRematch(context)) quit();
      else if (next !== null) {
        isMoving = true;
        // In the queue, so that a line typed meanwhile acts in the new room.
        queue = queue.then(() => moveTo(next)).catch(fail);
      }
    };
    stops.push(room.onView(handleEnd));
    handleEnd(room.view);
    return () => {
      for (const stop of stops) stop();
    };
  }

  async function moveTo(code: string): Promise<void> {
    const next = await enterRematch(code);
    if (ending.signal.aborted) return;
    stopFollowing();
    void current.room.leave();
    current = next;
    stopFollowing = startFollowing(current);
  }

  let stopFollowing = startFollowing(current);
  const stopReporting = reportConnection(context, client, fail);
  await ended;
  stopFollowing();
  stopReporting();
  screen.close();
  const reason: unknown = ending.signal.reason;
  if (reason instanceof Error) throw reason;
  const { farewell, room } = current;
  if (farewell !== null && room.view.phase !== "ended") screen.print([farewell]);
}

function reportChanges(context: Context, links: Links | null): () => void {
  let before = context.room.view;
  return context.room.onView((view) => {
    // The clock may have fired the salvo that was being aimed.
    const { you } = view;
    if (you !== null && view.seats[you]?.stats.fired !== before.seats[you]?.stats.fired) {
      context.aimed = [];
    }
    context.print(...changeReport(context, before, links));
    before = view;
  });
}

function reportConnection(
  context: Context,
  client: Client,
  fail: (error: Failure) => void,
): () => void {
  let outageTimer: NodeJS.Timeout | undefined;
  const stopListening = client.onStatus((status) => {
    const line = STATUS_LINES[status];
    if (line) context.print(paint("yellow", line));
    if (status === "online") {
      clearTimeout(outageTimer);
      outageTimer = undefined;
    } else if (context.isScript) {
      const failure = new Failure("The server has been away for two minutes.");
      outageTimer ??= setTimeout(fail, SCRIPT_OUTAGE_LIMIT_MS, failure);
    }
  });
  return () => {
    stopListening();
    clearTimeout(outageTimer);
  };
}

function showClock(screen: Screen, room: Room): () => void {
  if (room.view.rules.turnSeconds === null) return () => undefined;
  const timer = setInterval(() => {
    const seconds = secondsLeft(room);
    screen.setPrompt(seconds === null ? "> " : `[${seconds} s] > `);
  }, CLOCK_TICK_MS);
  return () => clearInterval(timer);
}
