/** Keeps a number of games going, starting a new one for each that ends. */
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "../wait-until.ts";
import { openSimulatedRoom } from "./simulated-room.ts";

export class RoomPool {
  /** What the clients recorded of each game. */
  games = [];
  /** Every attempt to fire, retries included. */
  shots = [];
  /** The simulated rooms that are in play. */
  rooms = new Set();
  /** Players leave an ended game only once this returns true. A fault may replace it. */
  mayLeave = async () => true;
  #failures = [];
  #isClosing = false;
  #emitter = new EventEmitter();

  constructor(url, { concurrentGames, ...plan }) {
    for (let i = 0; i < concurrentGames; i++) {
      this.#keepPlaying(url, plan).catch((error) => this.#failures.push(error));
    }
  }

  /** Resolves as soon as a player has sent a shot. */
  async shotInFlight() {
    await once(this.#emitter, "shot", { signal: AbortSignal.timeout(45_000) }).catch(() => {
      throw this.#failures[0] ?? new Error("Timed out waiting until a shot is sent.");
    });
  }

  /** The attempts to fire that were unanswered at some time from `from` to `to`. */
  shotsDuring(from, to = from) {
    return this.shots.filter(({ sentAt, endedAt }) => sentAt <= to && (endedAt ?? to) >= from);
  }

  /** Waits until every running game has advanced or ended, without being prompted. */
  async resumed() {
    const before = new Map([...this.rooms].map((room) => [room, seqOf(room)]));
    await this.#waitForAll("play resumes", (room) => seqOf(room) === before.get(room));
  }

  /** Lets the games under way finish, and starts no more. */
  async finish() {
    this.#isClosing = true;
    await this.#waitForAll("every game ends", () => true);
  }

  /** Waits until the players of these rooms have left them. */
  async left(what, rooms) {
    await this.#waitForAll(what, (room) => rooms.includes(room));
  }

  /** For a run that has failed: each room in play or in a finding, with its clients' states and its log. */
  describeRooms(logs, findings) {
    const named = this.games
      .filter(({ code }) => findings.some(({ room }) => room === code))
      .map((game) => ({ game, views: () => game.recordings.map(({ finalView }) => finalView) }));
    return [...this.rooms, ...named].flatMap((room) => [
      describe(room),
      ...(logs.get(room.game.code) ?? ["no log"]),
    ]);
  }

  close() {
    this.#isClosing = true;
    for (const room of this.rooms) room.close();
    this.rooms.clear();
  }

  async #waitForAll(what, isPending) {
    const pending = () => [...this.rooms].filter(isPending);
    await waitUntil(
      () => `${what}: ${pending().map(describe).join("; ")}`,
      () => {
        if (this.#failures.length > 0) throw this.#failures[0];
        return pending().length === 0;
      },
      () => pending().map(seqOf).join(),
    );
  }

  async #keepPlaying(url, { seed, smallPercent, onGame }) {
    const onFailure = (error) => this.#failures.push(error);
    const onAttempt = (attempt) => {
      if (attempt.name !== "fire") return;
      this.shots.push(attempt);
      this.#emitter.emit("shot");
    };
    while (!this.#isClosing) {
      const number = this.games.length;
      const room = openSimulatedRoom(url, {
        number,
        seed: seed * 2 ** 20 + number,
        smallPercent,
        onAttempt,
        onFailure,
      });
      this.games.push(room.game);
      this.rooms.add(room);
      onGame?.();
      while (this.rooms.has(room)) {
        await sleep(25);
        const isDone = room.isGone() || room.isOver();
        if (isDone && (await this.mayLeave(room))) this.rooms.delete(room);
      }
      room.close();
    }
  }
}

/** How far the room's slowest client has got. */
function seqOf(room) {
  return Math.min(...room.remainingViews().map((view) => view?.seq ?? 0));
}

function describe({ game, views, isGone = () => false }) {
  const states = views().map((view, index) => {
    const { name, reply } = game.recordings[index].attempts.at(-1) ?? {};
    const answer = reply ? (reply.error?.code ?? "ok") : "unanswered";
    return `${view?.reason ?? view?.phase} at ${view?.seq}, ${name} ${answer}`;
  });
  return `${game.code}${isGone() ? ", gone" : ""} (${states.join(" | ")})`;
}
