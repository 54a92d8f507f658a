/** A player who takes whichever seat the server gives, and fires a think time after each turn comes. */
import { cellAt, type Cell } from "../../../shared/game/cell.ts";
import { seededRandom, shuffled } from "../../../shared/game/random.ts";
import type { Ship } from "../../../shared/game/ship.ts";
import type { FieldsOf } from "../../../shared/protocol/commands.ts";
import type { Shot, View } from "../../../shared/protocol/view.ts";
import { mustPlace } from "../../../shared/summary/due.ts";
import { BattleshipError } from "../../sdk/errors.ts";
import type { ThinkMs } from "../scenario.ts";
import { fieldOf } from "./checks.ts";
import { drawFleet } from "./expected-game.ts";
import type { Identity } from "./measured-connection.ts";
import { ObservedGame } from "./observed-game.ts";
import { SimulatedClient } from "./simulated-client.ts";
import type { Place } from "./simulation.ts";

export class ObservingPlayer {
  readonly client: SimulatedClient;
  readonly #place: Place;
  readonly #thinkMs: number;
  /** The first game is resigned after this share of a board's shots, so that games end at all times. */
  #resignsAt: number;
  #game: ObservedGame | null = null;
  #isEntering = false;

  constructor(place: Place, position: number, identity: Identity, thinkMs: ThinkMs) {
    this.client = new SimulatedClient(place, position, identity);
    this.#place = place;
    this.#thinkMs = place.drawThinkMs(thinkMs);
    this.#resignsAt = place.fraction();
  }

  get isSettled(): boolean {
    return this.#game === null && !this.#isEntering;
  }

  /** Opens or joins a room. Play it next. */
  async enter(room: string | FieldsOf<"create">, raceFleet: Ship[] | null = null): Promise<string> {
    const game = new ObservedGame(this.#place.recorder, raceFleet);
    this.#isEntering = true;
    try {
      if (typeof room === "string") await this.client.enter(room, game);
      else room = await this.client.create(room, game);
    } finally {
      this.#isEntering = false;
    }
    this.#game = game;
    return room;
  }

  /** Resolves when the game has ended. When the test stops it resigns, which shows the fleets to be checked. */
  async play(room: string): Promise<void> {
    const game = this.#game;
    if (!game?.current) return;
    const { rules } = game.current;
    const random = seededRandom(this.#place.nextSeed());
    const cells = Array.from({ length: rules.size ** 2 }, (_, at) => cellAt(at, rules.size));
    const order = shuffled(cells, random);
    let dueAt: number | null = null;
    try {
      for (let view = game.current; view.phase !== "ended"; view = game.current) {
        const isTurn = view.you !== null && view.turn === view.you;
        dueAt = isTurn ? (dueAt ?? performance.now() + this.#thinkMs) : null;
        const resigns = isTurn && game.fired.length > this.#resignsAt * cells.length;
        if (!game.isCurrent) {
          await this.#catchUp(game, room);
        } else if (this.#place.isStopped || resigns) {
          await this.client.act("resign", { room }).catch(unlessOver);
          game.knownSeq = view.seq + 1;
        } else if (mustPlace(view) && !game.ownFleet) {
          game.ownFleet = drawFleet(rules, random);
          await this.client.act("place", { room, ships: game.ownFleet }).catch(unlessOver);
        } else if (dueAt === null || dueAt - performance.now() >= 1) {
          await this.#change(game, dueAt === null ? null : dueAt - performance.now());
        } else {
          await this.#fire(game, view, order, Math.min(dueAt, performance.now()));
          dueAt = null;
        }
      }
      // Each game counts once, though it may have two simulated players.
      const { you, seats } = game.current;
      const counts = !this.#place.isStopped && (you === 1 || seats[1]?.bot);
      if (counts) this.#place.recorder.counts.games++;
    } finally {
      game.finish();
      [this.#game, this.#resignsAt] = [null, 1];
      void this.client.leave(room);
    }
  }

  /** Has it look at `isStopped`. */
  wake(): void {
    this.#game?.onChange?.();
  }

  close(): void {
    if (!this.isSettled) this.#place.recorder.error("unanswered");
    this.client.close();
  }

  async #fire(game: ObservedGame, view: View, order: Cell[], dueAt: number): Promise<void> {
    const { room, seq: after, shotsDue, you } = view;
    const { recorder } = this.#place;
    const own = (shown: View | null): Shot[] =>
      (you === null ? undefined : shown?.seats[you]?.shots) ?? [];
    // The clock may have fired for the player during an outage.
    const tried = new Set(own(view).map(({ row, col }) => `${row} ${col}`));
    const cells = order.filter(({ row, col }) => !tried.has(`${row} ${col}`)).slice(0, shotsDue);
    game.aim(cells, dueAt);
    const reply = await this.client.act("fire", { room, cells, after }).catch(unlessOver);
    if (!reply) {
      game.knownSeq = after + 1;
      return;
    }
    recorder.recordLatency("reply", dueAt);
    game.knownSeq = Number(fieldOf(reply, "seq"));
    if (!game.isCurrent) await this.#catchUp(game, room);
    const results = own(game.current).slice(tried.size, tried.size + cells.length);
    recorder.counts.shots += results.length;
    if (String(reply.results) !== String(results.map(({ result }) => result))) {
      recorder.error("wrong-reply");
    }
  }

  /** Events come before their command's reply, so one that is still missing is asked for as a view. */
  async #catchUp(game: ObservedGame, room: string): Promise<void> {
    this.client.checkForLostEvents(room);
    await this.#change(game, null);
  }

  #change(game: ObservedGame, timeoutMs: number | null): Promise<void> {
    return new Promise((resolve) => {
      game.onChange = resolve;
      if (timeoutMs !== null) void this.#place.sleep(timeoutMs).then(resolve);
    });
  }
}

/** The opponent may have ended the game just then. */
function unlessOver(error: unknown): null {
  if (error instanceof BattleshipError && error.code === "wrong-phase") return null;
  throw error;
}
