/**
 * The process that holds all of one server's clients. Each kind of client exports
 * `connectClients(port, onShot)`, which gives `{ start(fleets), fire(seat, cell) }` and calls
 * `onShot(viewer, result)` whenever seat 0, seat 1 or the spectator (2) learns of a shot.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { handleRequests } from "../harness/handle-requests.js";
import { SERVERS } from "../harness/server-list.js";
import { scriptedGame, SHOTS_PER_GAME } from "./scripted-game.js";

const SPECTATOR = 2;
const START_CONCURRENCY = 25;
/** Lets a server finish the work of starting games before it is measured again. */
const SETTLE_MS = 250;

const [name, port, count] = process.argv.slice(2);
const { client, hasNoRules } = SERVERS.find((server) => server.name === name);
const { connectClients } = await import(`./${client}.js`);

class SimulatedRoom {
  fired = SHOTS_PER_GAME;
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
    const expected = this.#shots[this.#seen[viewer]++]?.result;
    if (!hasNoRules && result !== expected)
      throw new Error(`A ${expected} arrived as a ${result}.`);
    this.#onProgress();
  }

  #waitUntilSeenBy(...viewers) {
    const seen = () => viewers.every((viewer) => this.#seen[viewer] === this.fired);
    return seen() || new Promise((resolve) => (this.#onProgress = () => seen() && resolve()));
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
let games = 0;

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

  async play({ forMs = Infinity, untilShot = SHOTS_PER_GAME }) {
    const [startMs, cpu] = [performance.now(), process.cpuUsage()];
    const counts = await Promise.all(rooms.map((room) => room.play(startMs + forMs, untilShot)));
    const { user, system } = process.cpuUsage(cpu);
    return {
      shots: counts.reduce((sum, shots) => sum + shots),
      wallMs: performance.now() - startMs,
      clientsMs: (user + system) / 1000,
    };
  },
});
console.log("Ready");
