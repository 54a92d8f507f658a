/** Two players and their spectators, who play one game after another. */
import { seededRandom, type Random } from "../../shared/game/random.ts";
import { PRESETS } from "../../shared/game/rules.ts";
import { bySeat, SEATS } from "../../shared/game/seat.ts";
import { isExpectedReply } from "./checks.ts";
import type { Plan } from "./plan.ts";
import { Schedule } from "./schedule.ts";
import { ExpectedGame } from "./expected-game.ts";
import type { Recorder } from "./recorder.ts";
import { countFailure, SimulatedClient } from "./simulated-client.ts";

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
const RETRY_MS = 1000;
const DROP_INTERVAL_MS = 10_000;
const RANDOM_RANGE = 2 ** 30;

export class SimulatedRoom {
  readonly #plan: Plan;
  readonly #index: number;
  readonly #recorder: Recorder;
  /** Games have their own generator, so that a seed gives the same games whatever the timing. */
  readonly #gameRandom: Random;
  readonly #timingRandom: Random;
  readonly #players: [SimulatedClient, SimulatedClient];
  readonly #spectators: SimulatedClient[] = [];
  readonly #timers = new Set<NodeJS.Timeout>();
  #schedule: Schedule | null = null;
  /** The shot that awaits its reply. */
  #inFlight: { dueAt: number | null } | null = null;
  #opening = 0;
  #isStopped = false;
  #isClosed = false;

  constructor(plan: Plan, index: number, recorder: Recorder) {
    this.#plan = plan;
    this.#index = index;
    this.#recorder = recorder;
    this.#gameRandom = seededRandom(index * 2 ** 32 + plan.seed);
    this.#timingRandom = seededRandom(this.#gameRandom(RANDOM_RANGE));
    this.#players = bySeat((seat) => new SimulatedClient(this.#urlOf(seat), seat, plan, recorder));
    void this.#run();
  }

  get isSettled(): boolean {
    const isIdle = this.#inFlight === null && this.#opening === 0;
    return isIdle && this.#clients().every((client) => client.isCurrent);
  }

  /** Discards the shots that became overdue during the ramp-up, and starts dropping connections. */
  beginMeasuring(): void {
    this.#schedule?.takeOverdue();
    const intervalMs = Math.min(DROP_INTERVAL_MS, this.#plan.duration * 1000);
    for (const client of this.#clients()) {
      if (this.#fraction() >= this.#plan.drop) continue;
      const drop = (): void => {
        if (this.#isStopped) return;
        client.drop();
        this.#after(intervalMs, drop);
      };
      this.#after(this.#fraction() * intervalMs, drop);
    }
  }

  /**
   * Stops firing. An overdue shot is recorded with its wait so far, a lower bound on its latency.
   */
  stop(): void {
    this.#isStopped = true;
    if (!this.#recorder.isMeasuring) return;
    const overdue = this.#schedule?.takeOverdue() ?? [];
    this.#recorder.counts.overdueShots += overdue.length;
    for (const dueAt of overdue) {
      this.#recorder.recordLatency("opponent", dueAt);
      this.#recorder.recordLatency("reply", dueAt);
      if (this.#plan.spectators > 0) this.#recorder.recordLatency("spectator", dueAt);
    }
  }

  checkForLostEvents(): void {
    for (const client of this.#clients()) client.checkForLostEvents();
  }

  close(): void {
    this.#isClosed = true;
    if (this.#inFlight) {
      this.#recorder.error("unanswered");
      this.#recorder.recordLatency("reply", this.#inFlight.dueAt);
    }
    if (this.#opening > 0 && this.#recorder.isMeasuring) this.#recorder.error("unanswered");
    for (const timer of this.#timers) clearTimeout(timer);
    for (const client of this.#clients()) client.close();
  }

  /** The next room opens during the last turns of a game, so that the schedule never has to pause. */
  async #run(): Promise<void> {
    let game = await this.#open();
    await game?.spectatorsJoined;
    if (!game) return;
    const schedule = (this.#schedule = new Schedule(this.#plan.thinkMs, this.#fraction()));
    const leadTurns = LEAD_TURNS + this.#plan.spectators / SPECTATOR_BATCH;
    this.#recorder.playing++;
    while (game) {
      let next: Promise<Game | null> | null = null;
      try {
        while (!game.expected.isOver) {
          while (schedule.waitMs >= 1) await this.#sleep(schedule.waitMs);
          if (this.#isStopped) return;
          if (game.expected.turnsLeft <= leadTurns) next ??= this.#open();
          await this.#fire(game, schedule);
        }
      } catch (error) {
        countFailure(this.#recorder, error);
      }
      void this.#leaveFinishedGame(game);
      game = await (next ?? this.#open());
    }
  }

  async #fire({ room, expected }: Game, schedule: Schedule): Promise<void> {
    const scheduledAt = schedule.take();
    const dueAt = this.#recorder.isMeasuring ? scheduledAt : null;
    const after = expected.state.seq;
    const turn = expected.nextTurn(dueAt);
    this.#inFlight = { dueAt };
    try {
      const reply = await this.#players[turn.seat].act("fire", { room, cells: turn.cells, after });
      this.#recorder.recordLatency("reply", dueAt);
      if (!isExpectedReply(expected, turn, reply)) this.#recorder.error("wrong-reply");
    } finally {
      this.#inFlight = null;
      schedule.answered();
    }
    if (dueAt === null) return;
    this.#recorder.counts.shots += turn.shots.length;
    if (expected.isOver) this.#recorder.counts.games++;
  }

  /** Tries until a game is ready for its first shot. Null if the test ends first. */
  async #open(): Promise<Game | null> {
    const { preset } = this.#plan;
    while (!this.#isStopped) {
      const expected = new ExpectedGame(PRESETS[preset], this.#gameRandom(RANDOM_RANGE));
      let room: string | null = null;
      this.#opening++;
      try {
        room = await this.#players[0].create({ rules: { preset } }, expected);
        await this.#players[1].enter(room, expected);
        for (const seat of SEATS) {
          const ships = expected.fleets[seat];
          if (ships) await this.#players[seat].act("place", { room, ships });
        }
        return { room, expected, spectatorsJoined: this.#admitSpectators(room, expected) };
      } catch (error) {
        countFailure(this.#recorder, error);
        if (room !== null) for (const player of this.#players) void player.leave(room);
      } finally {
        this.#opening--;
      }
      await this.#sleep(RETRY_MS);
    }
    return null;
  }

  async #admitSpectators(room: string, expected: ExpectedGame): Promise<void> {
    await this.#inBatches(async (index) => {
      if (this.#isStopped) return;
      const url = this.#urlOf(SEATS.length + index);
      const spectator = (this.#spectators[index] ??= new SimulatedClient(
        url,
        null,
        this.#plan,
        this.#recorder,
      ));
      await spectator
        .enter(room, expected)
        .catch((error: unknown) => countFailure(this.#recorder, error));
    });
  }

  async #leaveFinishedGame({ room, spectatorsJoined }: Game): Promise<void> {
    await spectatorsJoined;
    for (let waitMs = 1; waitMs < LAST_EVENTS_WAIT_MS; waitMs *= 2) {
      if (this.#clients().every((client) => client.hasSeenAll(room))) break;
      await this.#sleep(waitMs);
    }
    for (const client of this.#clients()) client.checkForLostEvents(room);
    for (const player of this.#players) void player.leave(room);
    await this.#inBatches(async (index) => this.#spectators[index]?.leave(room));
  }

  async #inBatches(work: (spectator: number) => Promise<void>): Promise<void> {
    const { spectators } = this.#plan;
    let next = 0;
    const worker = async (): Promise<void> => {
      while (next < spectators) await work(next++);
    };
    await Promise.all(Array.from({ length: Math.min(SPECTATOR_BATCH, spectators) }, worker));
  }

  #clients(): SimulatedClient[] {
    return [...this.#players, ...this.#spectators];
  }

  #urlOf(position: number): string {
    const { urls } = this.#plan;
    return urls[(this.#index + position) % urls.length] ?? "";
  }

  #fraction(): number {
    return this.#timingRandom(RANDOM_RANGE) / RANDOM_RANGE;
  }

  /** Never resolves once the room has closed, which stops the loops that await it. */
  #sleep(durationMs: number): Promise<void> {
    return new Promise((resolve) => this.#after(durationMs, resolve));
  }

  #after(delayMs: number, action: () => void): void {
    if (this.#isClosed) return;
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      action();
    }, delayMs);
    this.#timers.add(timer);
  }
}
