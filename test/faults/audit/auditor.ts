/** Compares what the clients recorded with the logs in Redis. */
import { isDeepStrictEqual } from "node:util";
import { readEntry } from "../../../server/rooms/log/entry.ts";
import { foldPresence } from "../../../shared/room/fold.ts";
import { unpackShot } from "../../../shared/room/packed-shot.ts";
import { freshView } from "../../support/simulation.ts";
import { checkCommands } from "./commands.ts";
import { replayAndValidate } from "./legality.ts";

/**
 * Each finding names its check:
 *
 * - `once`: each acknowledged command is in the log exactly once, and no refused one is;
 * - `legal`: the rules would have accepted each step of each log;
 * - `view`: each client's final view is the log's, and the log holds every shot that a view showed;
 * - `finished`: each game ended, and as aborted if a failover undid its reveal;
 * - `events`: no client got an event twice, out of order, or other than the log's.
 *
 * A crash `{ from, to, covers(code) }` explains only losses on its master, within that window.
 */
export function audit({ games, logs, crashes = [] }) {
  const findings = [];
  const losses = new Map(crashes.map((crash) => [crash, { lostShots: 0, undoneReveals: 0 }]));
  const totals = { shots: 0, autoShots: 0, computerGames: 0, lostRooms: 0 };

  for (const game of games) {
    const gameAudit = {
      game,
      entries: (logs.get(game.code) ?? []).map(readEntry),
      crashes: crashes.filter((crash) => crash.covers(game.code) && wasUnderWay(game, crash)),
      report: (check, text) => findings.push({ check, room: game.code, text }),
      lossesOf: (crash) => losses.get(crash),
    };
    checkCommands(gameAudit);
    checkOrder(gameAudit);
    // checkCommands has already reported a missing log, unless a crash explains it.
    if (gameAudit.entries.length === 0) totals.lostRooms++;
    else checkGame(gameAudit, totals);
  }
  const known = new Set(games.map(({ code }) => code));
  for (const room of logs.keys()) {
    if (!known.has(room))
      findings.push({ check: "once", room, text: "no client created this room" });
  }
  return { findings, losses: [...losses.values()], ...totals };
}

function wasUnderWay({ recordings }, { from, to }) {
  const isLater = ({ received }) => received.at(-1)?.at >= from;
  return recordings[0].attempts[0].sentAt <= to && recordings.some(isLater);
}

function checkOrder({ game, crashes, report }) {
  for (const { received } of game.recordings) {
    let seq = null;
    for (const { view, event } of received) {
      if (event && event.seq !== seq + 1) report("events", `${event.seq} came after ${seq}`);
      if (view?.seq < seq && crashes.length === 0) report("events", `a view went back from ${seq}`);
      seq = (view ?? event).seq;
    }
  }
}

function checkGame({ game, entries, crashes, report, lossesOf }, totals) {
  const mayAbort = crashes.length > 0;
  const { illegal, state, events } = replayAndValidate(game.code, entries, { mayAbort });
  if (!state) return report("legal", `entry ${illegal}: ${JSON.stringify(entries[illegal])}`);
  if (state.phase !== "ended") report("finished", `the log ends while ${state.phase}`);
  const shots = state.seats.flatMap((seat) => seat?.shots.map(unpackShot) ?? []);
  totals.shots += shots.length;
  totals.autoShots += shots.filter((shot) => shot.auto).length;
  if (state.seats.some((seat) => seat?.bot)) totals.computerGames++;

  let undoneBy = null;
  for (const { player, received, finalView, isTurnedAway } of game.recordings) {
    const viewer =
      player === null ? null : state.seats.findIndex((seat) => seat?.player === player);
    if (isTurnedAway) {
      // A failover undid the whole game, back to before this guest took a seat.
      if (!mayAbort || viewer !== -1) report("view", "a guest was turned away for no cause");
    } else if (
      !finalView ||
      !isDeepStrictEqual(withoutPresence(finalView), withoutPresence(freshView(state, viewer)))
    ) {
      report("view", `viewer ${viewer} ends at ${finalView?.seq}, unlike the log at ${state.seq}`);
    }
    for (const { view, event, at } of received) {
      if (view && !mayAbort && !holdsShots(state, view)) {
        report("view", `the log lacks a shot that the view at ${view.seq} showed`);
      }
      if (!event || isDeepStrictEqual(event, events.get(viewer)?.[event.seq - 1])) continue;
      const crash = crashes.find(({ from, to }) => at >= from && event.at <= to);
      if (!crash) report("events", `the log does not hold ${JSON.stringify(event)}`);
      else if (event.type === "ended" && event.reason !== "aborted") undoneBy = crash;
    }
  }
  if (!undoneBy) return;
  lossesOf(undoneBy).undoneReveals++;
  if (state.reason !== "aborted") report("finished", "play went on after the fleets were shown");
}

function holdsShots({ seats }, { shots, since = 0 }) {
  return shots.every((shown, seat) => {
    const stored = seats[seat]?.shots.map(unpackShot).filter(({ seq }) => seq > since) ?? [];
    return isDeepStrictEqual(shown, stored.slice(0, shown.length));
  });
}

function withoutPresence(view) {
  return { ...foldPresence(view, { online: [false, false], spectators: 0 }), now: 0 };
}
