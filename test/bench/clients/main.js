/**
 * The process that holds all of one server's clients. Each kind of client exports
 * `connectClients(port, onShot)`, which gives `{ start(fleets), fire(seat, cell) }` and calls
 * `onShot(viewer, result)` whenever seat 0, seat 1 or the spectator (2) learns of a shot.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { handleRequests } from "../harness/handle-requests.js";
import { SERVERS } from "../harness/server-list.js";
import { firePaced } from "./paced.js";
import { scriptedGame, SHOTS_PER_GAME } from "./scripted-game.js";

const SPECTATOR = 2;
const START_CONCURRENCY = 25;
/** Two players join, two fleets are placed, and the first turn begins. */
const EVENTS_BEFORE_SHOTS = 5;
/** Lets a server finish the work of starting games before it is measured again. */
const SETTLE_MS = 250;

const [name, port, count] = process.argv.slice(2);
const { client, hasNoRules } = SERVERS.find((server) => server.name === name);
const { connectClients } = await import(`./${client}.js`);

class SimulatedRoom {
  fired = SHOTS_PER_GAME;
  /** Resolves when the paced shots so far have arrived. */
  idle = Promise.resolve();
  #away = new Set();
  #seen;
  #shots;
  #clients;
  #onProgress;

  async start(seed) {
    const { fleets, shots } = scriptedGame(seed);
    this.#clients ??= await connectClients(port, (viewer, result) => this.#onShot(viewer, result));
    [this.#shots, this.#seen, this.fired] = [shots, [0, 0, 0], 0];
    await this.#clients.start(fleets);
  }

  #onShot(viewer, result) {
    if (this.#away.has(viewer)) return;
    const expected = this.#shots[this.#seen[viewer]++]?.result;
    if (!hasNoRules && result !== expected)
      throw new Error(`A ${expected} arrived as a ${result}.`);
    this.#onProgress();
  }

  #waitUntilSeenBy(...viewers) {
    const seen = () => viewers.every((viewer) => this.#seen[viewer] === this.fired);
    return seen() || new Promise((resolve) => (this.#onProgress = () => seen() && resolve()));
  }

  /** After the shot before it, unless a player is away. `onArrival` is called when the opponent has it. */
  fireInTurn(onArrival) {
    if (this.#away.has(0) || this.#away.has(1)) return;
    this.idle = this.idle.then(async () => {
      if (this.fired === SHOTS_PER_GAME) throw new Error("The run is longer than a game.");
      const { seat, cell } = this.#shots[this.fired++];
      this.#clients.fire(seat, cell);
      await this.#waitUntilSeenBy(1 - seat);
      onArrival();
    });
  }

  expectRestart(onBack) {
    const seen = this.fired;
    this.#away = new Set([0, 1, SPECTATOR]);
    const shots = this.#shots.slice(0, seen).map(({ seat, cell, result }, at) => {
      return { seat, seq: EVENTS_BEFORE_SHOTS + at + 1, ...cell, result, auto: false };
    });
    const bySeat = [0, 1].map((seat) => shots.filter((shot) => shot.seat === seat));
    this.#clients.expectRestart({
      knownShots: () => ({ seq: EVENTS_BEFORE_SHOTS + seen, bySeat }),
      onBack: (viewer) => {
        // A spectator who comes back late has no place in the script to go on from.
        if (viewer !== SPECTATOR) this.#away.delete(viewer);
        onBack(viewer);
      },
    });
  }

  /** Gives the number of shots, once none is in flight. */
  async play(untilMs, untilShot) {
    const first = this.fired;
    while (this.fired < untilShot && performance.now() < untilMs) {
      const { seat, cell } = this.#shots[this.fired++];
      this.#clients.fire(seat, cell);
      await this.#waitUntilSeenBy(1 - seat, SPECTATOR);
    }
    await this.#waitUntilSeenBy(0, 1, SPECTATOR);
    return this.fired - first;
  }
}

const rooms = Array.from({ length: Number(count) }, () => new SimulatedRoom());
const backAt = { players: [], spectators: [] };
let games = 0;

async function timed(work) {
  const [startMs, cpu] = [performance.now(), process.cpuUsage()];
  const done = await work(startMs);
  const { user, system } = process.cpuUsage(cpu);
  return { ...done, wallMs: performance.now() - startMs, clientsMs: (user + system) / 1000 };
}

handleRequests({
  /** Starts a new game in every room, if all the games have ended. */
  async startGames() {
    if (rooms.some((room) => room.fired < SHOTS_PER_GAME)) return;
    const waiting = rooms.values();
    const startEach = async () => {
      for (const room of waiting) await room.start(++games);
    };
    await Promise.all(Array.from({ length: START_CONCURRENCY }, startEach));
    await sleep(SETTLE_MS);
  },

  play: ({ forMs = Infinity, untilShot = SHOTS_PER_GAME }) =>
    timed(async (startMs) => {
      const counts = await Promise.all(rooms.map((room) => room.play(startMs + forMs, untilShot)));
      return { shots: counts.reduce((sum, shots) => sum + shots) };
    }),

  pace: ({ forMs, everyMs }) =>
    timed((startMs) => firePaced(rooms, everyMs, () => performance.now() >= startMs + forMs)),

  expectRestart() {
    const onBack = (viewer) =>
      backAt[viewer === SPECTATOR ? "spectators" : "players"].push(performance.now());
    for (const room of rooms) room.expectRestart(onBack);
  },

  comeBack: ({ everyMs }) =>
    timed(async (startMs) => {
      const { players, spectators } = backAt;
      await firePaced(
        rooms,
        everyMs,
        () => players.length + spectators.length === 3 * rooms.length,
      );
      const playersMs = players.at(-1) - startMs;
      return { playersMs, allMs: Math.max(playersMs, spectators.at(-1) - startMs) };
    }),
});
console.log("Ready");
