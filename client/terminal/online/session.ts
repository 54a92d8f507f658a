/** A game and its rematches: typed lines run in order while the room's changes are printed. */
import type { AccountApi, Client, Room, View } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";
import type { Links } from "./address.ts";
import type { Context } from "./context.ts";
import { reportConnection, showCountdowns } from "./indicators.ts";
import { LineQueue } from "./line-queue.ts";
import { isLocal, runLine } from "./lines.ts";
import { ratingLines } from "./ratings.ts";
import { awaitsRematch, changeReport, openingReport } from "./report.ts";
import { roundOf } from "./results.ts";
import { Screen, type Handlers } from "./screen.ts";

const BLOCKED_MS = 2000;

/** A room of a session, with what is printed on entering and leaving it. */
export interface SessionRoom {
  room: Room;
  api: AccountApi;
  links: Links | null;
  greeting: string[];
  /** Printed below the first boards. */
  notes: string[];
  /** Called on leaving the room, for a rematch too. Gives the last lines of the session. */
  onLeave(): Promise<string[]>;
}

export async function runSession(
  client: Client,
  first: SessionRoom,
  enterRematch: (code: string) => Promise<SessionRoom>,
  openScreen = (handlers: Handlers): Screen => new Screen(handlers),
): Promise<void> {
  let current = first;
  const round = await roundOf(client, first.room.view);
  const ending = new AbortController();
  const ended = new Promise((resolve) => ending.signal.addEventListener("abort", resolve));
  const quit = (): void => ending.abort(null);
  const fail = (error: unknown): void => ending.abort(error);

  const screen: Screen = openScreen({
    onLine(text) {
      if (text.trim() === "") return;
      // A person can look around, or leave, while an earlier line waits for the server.
      const isBlocked = client.status !== "online" || queue.waitedMs > BLOCKED_MS;
      if (!screen.isTyped || !isBlocked || !isLocal(text)) queue.add(text);
      else runLine(context, { text, typedAt: context.room.view }).catch(fail);
    },
    // A spectator has nothing to say, so `watch URL < /dev/null` follows the whole game.
    onEnd() {
      if (context.room.view.you !== null) queue.after(quit);
    },
    onQuit: quit,
  });
  const context: Context = {
    room: current.room,
    round,
    isScript: !screen.isTyped,
    draft: [],
    aimed: [],
    width: () => screen.width,
    height: () => screen.height,
    print(...lines) {
      if (!ending.signal.aborted) screen.print(lines);
    },
    quit,
  };
  const queue = new LineQueue(context, ending);
  let ratingShown: Promise<void> | undefined;

  /** Gives the function that stops following the room. */
  function startFollowing({ room, api, links, greeting, notes }: SessionRoom): () => void {
    Object.assign(context, { room, draft: [], aimed: [] });
    context.print(...greeting, ...openingReport(context, links, notes));
    const stops = [
      reportChanges(context, links),
      showCountdowns(context, screen, queue),
      room.onClose(fail),
    ];
    let isMoving = false;
    ratingShown = undefined;
    const handleEnd = (view: View): void => {
      const { phase, next } = view;
      if (phase !== "ended" || isMoving) return;
      // A person who leaves does not wait for it.
      const signal = awaitsRematch(context) ? ending.signal : undefined;
      ratingShown ??= ratingLines(api, view, signal).then((lines) => screen.print(lines), fail);
      if (!awaitsRematch(context)) quit();
      else if (next !== null) {
        isMoving = true;
        // In the queue, so that a line typed meanwhile acts in the new room.
        queue.after(() => moveTo(next));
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
    const nextRound = await roundOf(client, next.room.view);
    await current.onLeave();
    if (ending.signal.aborted) return;
    stopFollowing();
    void current.room.leave();
    current = next;
    context.round = nextRound;
    stopFollowing = startFollowing(current);
  }

  let stopFollowing = startFollowing(current);
  const stopReporting = reportConnection(context, client, fail);
  await ended;
  stopFollowing();
  stopReporting();
  screen.close();
  // On standard error, so that the game's own output still ends with its result.
  for (const line of queue.describeUnsent()) process.stderr.write(`${line}\n`);
  const reason: unknown = ending.signal.reason;
  if (reason instanceof Error) throw reason;
  await ratingShown;
  screen.print(await current.onLeave());
  if (context.isScript && queue.shotsRefusedInVain > 0) {
    throw new Failure(`No shot was fired: ${queue.shotsRefusedInVain} refused.`);
  }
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
