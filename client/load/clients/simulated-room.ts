/** Two players and their spectators, who play one expected game after another. */
import { PRESETS, type Preset } from "../../../shared/game/rules.ts";
import { bySeat, SEATS, type Seat } from "../../../shared/game/seat.ts";
import { newSecret } from "../../sdk/secret.ts";
import type { ThinkMs } from "../scenario.ts";
import { isExpectedReply } from "./checks.ts";
import { EventChecker } from "./event-checker.ts";
import { ExpectedGame } from "./expected-game.ts";
import { giveHeadStart } from "./head-start.ts";
import { Schedule } from "./schedule.ts";
import { SimulatedClient } from "./simulated-client.ts";
import { countFailure, RETRY_MS, type Place, type Simulation } from "./simulation.ts";

interface Settings {
  preset: Preset;
  thinkMs: ThinkMs;
  spectators: number;
  /** The share of turns after which the shooter says something. */
  chat: number;
}

interface Game {
  room: string;
  expected: ExpectedGame;
  /** Resolves when the spectators are in. */
  spectatorsJoined: Promise<void>;
}

/** Spectators connect, enter and leave this many at a time. */
const SPECTATOR_BATCH = 50;
/** More than the round trips that it takes to open a room and place the fleets. */
const LEAD_TURNS = 6;
const LAST_EVENTS_WAIT_MS = 2000;

export class SimulatedRoom implements Simulation {
  readonly #place: Place;
  readonly #settings: Settings;
  readonly #players: [SimulatedClient, SimulatedClient];
  readonly #spectators: SimulatedClient[] = [];
  isPlaying = false;
  #schedule: Schedule | null = null;
  #onMeasuring = (): void => undefined;
  /** The command that awaits its reply. */
  #inFlight: { dueAt: number | null } | null = null;
  #opening = 0;

  constructor(place: Place, settings: Settings) {
    this.#place = place;
    this.#settings = settings;
    this.#players = bySeat((seat) => new SimulatedClient(place, seat, { secret: newSecret() }));
    void this.#run();
  }

  get isSettled(): boolean {
    const isIdle = this.#inFlight === null && this.#opening === 0;
    return isIdle && this.#clients().every((client) => client.isCurrent);
  }

  /** Discards the shots that became overdue during the ramp-up. */
  beginMeasuring(): void {
    this.#schedule?.takeOverdue();
    this.#onMeasuring();
  }

  /** An overdue shot is recorded with its wait so far, a lower bound on its latency. */
  stop(): void {
    const { recorder } = this.#place;
    this.#place.isStopped = true;
    if (!recorder.isMeasuring) return;
    const overdue = this.#schedule?.takeOverdue() ?? [];
    recorder.counts.overdueShots += overdue.length;
    for (const dueAt of overdue) {
      recorder.recordLatency("opponent", dueAt);
      recorder.recordLatency("reply", dueAt);
      if (this.#settings.spectators > 0) recorder.recordLatency("spectator", dueAt);
    }
  }

  checkForLostEvents(): void {
    for (const client of this.#clients()) client.checkForLostEvents();
  }

  close(): void {
    const { recorder } = this.#place;
    if (this.#inFlight) {
      recorder.error("unanswered");
      recorder.recordLatency("reply", this.#inFlight.dueAt);
    }
    if (this.#opening > 0 && recorder.isMeasuring) recorder.error("unanswered");
    this.#place.close();
    for (const client of this.#clients()) client.close();
  }

  /** The next room opens during the last turns of a game, so that the schedule never has to pause. */
  async #run(): Promise<void> {
    const place = this.#place;
    let game = await this.#openFirst();
    if (!game) return;
    const schedule = await this.#startSchedule();
    const leadTurns = LEAD_TURNS + this.#settings.spectators / SPECTATOR_BATCH;
    while (game) {
      let next: Promise<Game | null> | null = null;
      try {
        while (!game.expected.isOver) {
          while (schedule.waitMs >= 1) await place.sleep(schedule.waitMs);
          if (place.isStopped) return;
          if (game.expected.turnsLeft <= leadTurns) next ??= this.#open();
          const seat = await this.#fire(game, schedule.take()).finally(() => schedule.answered());
          if (this.#settings.chat > 0) await this.#maybeChat(game, seat);
        }
      } catch (error) {
        countFailure(place.recorder, error);
      }
      void this.#leaveFinishedGame(game);
      game = await (next ?? this.#open());
    }
  }

  async #openFirst(): Promise<Game | null> {
    let left = 0;
    const game = await this.#open((expected) => (left = giveHeadStart(expected, this.#place)));
    await game?.spectatorsJoined;
    try {
      while (game && !game.expected.isOver && game.expected.shotsLeft > left) {
        if (this.#place.isStopped || game.expected.turnsLeft <= 1) break;
        await this.#fire(game, null);
      }
    } catch (error) {
      countFailure(this.#place.recorder, error);
    }
    return game;
  }

  /**
   * Rooms fire during the ramp-up, but flat out they would starve it. Room 0 waits too, so that even
   * the shortest test sees a game end.
   */
  async #startSchedule(): Promise<Schedule> {
    const place = this.#place;
    const thinkMs = place.drawThinkMs(this.#settings.thinkMs);
    const measuring = new Promise<void>((resolve) => (this.#onMeasuring = resolve));
    if (place.recorder.isMeasuring) this.#onMeasuring();
    void measuring.then(() => place.startDropping(this.#clients()));
    this.isPlaying = true;
    if (thinkMs === 0 || place.index === 0) await measuring;
    return (this.#schedule = new Schedule(thinkMs, place.index === 0 ? 0 : place.fraction()));
  }

  /** Gives the seat that fired. */
  async #fire({ room, expected }: Game, dueAt: number | null): Promise<Seat> {
    const { recorder } = this.#place;
    const after = expected.state.seq;
    const turn = expected.nextTurn(dueAt);
    this.#inFlight = { dueAt };
    try {
      const reply = await this.#players[turn.seat].act("fire", { room, cells: turn.cells, after });
      recorder.recordLatency("reply", dueAt);
      if (!isExpectedReply(expected, turn, reply)) recorder.error("wrong-reply");
    } finally {
      this.#inFlight = null;
    }
    if (dueAt !== null) recorder.counts.shots += turn.shots.length;
    if (dueAt !== null && expected.isOver) recorder.counts.games++;
    return turn.seat;
  }

  async #maybeChat({ room, expected }: Game, seat: Seat): Promise<void> {
    if (expected.isOver || this.#place.fraction() >= this.#settings.chat) return;
    const text = `That was shot ${expected.state.seq}.`;
    expected.addChat(seat, text);
    this.#inFlight = { dueAt: null };
    await this.#players[seat].act("chat", { room, text }).finally(() => (this.#inFlight = null));
  }

  /** Tries until a game is ready for its first shot. Null if the test ends first. */
  async #open(prepare?: (expected: ExpectedGame) => void): Promise<Game | null> {
    const [place, { preset }] = [this.#place, this.#settings];
    while (!place.isStopped) {
      const expected = new ExpectedGame(PRESETS[preset], place.nextSeed());
      const checkerFor = (seat: Seat): EventChecker =>
        new EventChecker(expected, seat, place.recorder);
      prepare?.(expected);
      let room: string | null = null;
      this.#opening++;
      try {
        room = await this.#players[0].create({ rules: { preset } }, checkerFor(0));
        await this.#players[1].enter(room, checkerFor(1));
        for (const seat of SEATS) {
          const ships = expected.fleets[seat];
          if (ships) await this.#players[seat].act("place", { room, ships });
        }
        return { room, expected, spectatorsJoined: this.#admitSpectators(room, expected) };
      } catch (error) {
        countFailure(place.recorder, error);
        if (room !== null) for (const player of this.#players) void player.leave(room);
      } finally {
        this.#opening--;
      }
      await place.sleep(RETRY_MS);
    }
    return null;
  }

  async #admitSpectators(room: string, expected: ExpectedGame): Promise<void> {
    const place = this.#place;
    await this.#inBatches(async (index) => {
      if (place.isStopped) return;
      const spectator = (this.#spectators[index] ??= new SimulatedClient(
        place,
        SEATS.length + index,
        null,
      ));
      await spectator
        .enter(room, new EventChecker(expected, null, place.recorder))
        .catch((error: unknown) => countFailure(place.recorder, error));
    });
  }

  async #leaveFinishedGame({ room, spectatorsJoined }: Game): Promise<void> {
    await spectatorsJoined;
    for (let waitMs = 1; waitMs < LAST_EVENTS_WAIT_MS; waitMs *= 2) {
      if (this.#clients().every((client) => client.hasSeenAll(room))) break;
      await this.#place.sleep(waitMs);
    }
    for (const client of this.#clients()) client.checkForLostEvents(room);
    for (const player of this.#players) void player.leave(room);
    await this.#inBatches(async (index) => this.#spectators[index]?.leave(room));
  }

  async #inBatches(work: (spectator: number) => Promise<void>): Promise<void> {
    const { spectators } = this.#settings;
    let next = 0;
    const worker = async (): Promise<void> => {
      while (next < spectators) await work(next++);
    };
    await Promise.all(Array.from({ length: Math.min(SPECTATOR_BATCH, spectators) }, worker));
  }

  #clients(): SimulatedClient[] {
    return [...this.#players, ...this.#spectators];
  }
}
