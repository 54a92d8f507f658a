/**
 * One player's side of a game whose course the tester does not choose. The order of its events and
 * the secrecy of the other fleet are checked as they come, and all the rest once the fleets are shown.
 */
import { cellIndex, type Cell } from "../../../shared/game/cell.ts";
import { bySeat, opponentOf, SEATS, type Seat } from "../../../shared/game/seat.ts";
import type { Ship } from "../../../shared/game/ship.ts";
import { catchUp, sinceOf, type CatchUp, type Since } from "../../../shared/protocol/catch-up.ts";
import type { RoomEvent } from "../../../shared/protocol/events.ts";
import type { View } from "../../../shared/protocol/view.ts";
import { foldEvent } from "../../../shared/room/fold.ts";
import type { Recorder } from "../recorder.ts";
import { isFleet } from "./checks.ts";
import { EventOrder } from "./event-order.ts";
import { followsRules } from "./replay-check.ts";
import type { Checker } from "./simulated-client.ts";

/** When each shot was due, by room and seat. Both of a room's players are in this process. */
const dueTimes = new Map<string, { bySeat: [number[], number[]]; players: number }>();

export class ObservedGame implements Checker {
  /** Null until the first view. */
  current: View | null = null;
  /** The fleet that the player has sent, and the cells that they have fired at. */
  ownFleet: Ship[] | null = null;
  readonly fired: Cell[] = [];
  /** Events up to here must have come by now, as a reply has shown. */
  knownSeq = 0;
  onChange: (() => void) | null = null;
  readonly #recorder: Recorder;
  readonly #order: EventOrder;
  readonly #events = new Map<number, RoomEvent>();
  /** A race's fleet stays hidden past a hunt's end, but the tester has hidden it. */
  readonly #raceFleet: Ship[] | null;
  #timedShots = 0;

  constructor(recorder: Recorder, raceFleet: Ship[] | null = null) {
    this.#recorder = recorder;
    this.#order = new EventOrder(recorder);
    this.#raceFleet = raceFleet;
  }

  /** False after a gap, until a view has mended it. */
  get isCurrent(): boolean {
    return (
      this.current !== null && this.current.seq >= Math.max(this.knownSeq, this.#order.seq ?? 0)
    );
  }

  get since(): Since | undefined {
    const view = this.current;
    return view
      ? sinceOf(
          view.seq,
          bySeat((seat) => view.seats[seat]?.shots ?? []),
        )
      : undefined;
  }

  /** Notes shots that are about to be sent. */
  aim(cells: Cell[], dueAt: number): void {
    const { room = "", you = null } = this.current ?? {};
    this.fired.push(...cells);
    if (you !== null) dueTimes.get(room)?.bySeat[you].push(...cells.map(() => dueAt));
  }

  event(name: string, body: Record<string, unknown>): void {
    const event = { ...body, type: name } as RoomEvent;
    this.#guarded("wrong-event", () => {
      if (!Number.isInteger(event.seq) || event.seq > (this.#order.seq ?? 0) + 1000) return false;
      if (!this.#order.takeEvent(event.seq) || !this.current) return true;
      this.#events.set(event.seq, event);
      if (event.seq === this.current.seq + 1) this.current = foldEvent(this.current, event);
      return !(event.type === "placed" && event.seat !== this.current.you && event.ships);
    });
  }

  view(reply: CatchUp, mayBeAhead: boolean): void {
    this.#guarded("wrong-view", () => {
      const earlier = this.current;
      const view = (this.current = catchUp(earlier, reply));
      if (!earlier) {
        const times = dueTimes.get(view.room) ?? { bySeat: [[], []], players: 0 };
        dueTimes.set(view.room, { ...times, players: times.players + 1 });
      }
      const before = this.#order.takeView(view.seq, mayBeAhead);
      const isHidden = view.phase !== "ended" || view.sealed;
      const leaks = SEATS.some((seat) => seat !== view.you && isHidden && view.seats[seat]?.ships);
      return view.seq >= before && !leaks;
    });
  }

  recordMissingShots(): void {
    const { room = "", you = null } = this.current ?? {};
    if (you !== null) this.#timeShots(dueTimes.get(room)?.bySeat[opponentOf(you)].length ?? 0);
  }

  /** Call it once, when the player is done with the game. One that is unfinished has shown no fleet. */
  finish(): void {
    const view = this.current;
    const times = view && dueTimes.get(view.room);
    if (!view || !times) return;
    if (--times.players === 0) dueTimes.delete(view.room);
    const { you } = view;
    if (you === null || view.phase !== "ended" || view.reason === "aborted") return;
    this.#guarded("wrong-event", () => {
      const fleets = bySeat(
        (seat) => (seat === 0 ? this.#raceFleet : null) ?? view.seats[seat]?.ships ?? null,
      );
      const isOwnFleet = !this.ownFleet || isFleet(fleets[you], this.ownFleet);
      return isOwnFleet && this.#hasOwnShots(view, you) && followsRules(view, fleets, this.#events);
    });
  }

  #hasOwnShots({ seats, rules: { size } }: View, you: Seat): boolean {
    const shown = seats[you]?.shots.filter(({ auto }) => !auto) ?? [];
    return shown.every((shot, at) => {
      const sent = this.fired[at];
      return sent !== undefined && cellIndex(sent, size) === cellIndex(shot, size);
    });
  }

  /** A message may have any shape, and one that makes a check throw is wrong. */
  #guarded(kind: string, isRight: () => boolean): void {
    try {
      if (!isRight()) this.#recorder.error(kind);
      const { you = null, seats } = this.current ?? {};
      if (you !== null) this.#timeShots(seats?.[opponentOf(you)]?.shots.length ?? 0);
    } catch {
      this.#recorder.error(kind);
    }
    this.onChange?.();
  }

  /** The computer's shots were never due, and are not timed. */
  #timeShots(seen: number): void {
    const { room = "", you = null } = this.current ?? {};
    const times = you === null ? undefined : dueTimes.get(room)?.bySeat[opponentOf(you)];
    for (; this.#timedShots < seen; this.#timedShots++) {
      this.#recorder.recordLatency("opponent", times?.[this.#timedShots] ?? null);
    }
  }
}
