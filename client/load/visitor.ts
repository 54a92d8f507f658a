/**
 * One simulated player or spectator, whose connection lasts from game to game. It stands on the
 * SDK's connection and not on its rooms, which would quietly repair the faults that it looks for.
 */
import type { Seat } from "../../shared/game/seat.ts";
import type { FieldsOf, ReplyOf } from "../../shared/protocol/commands.ts";
import { Connection } from "../sdk/connection.ts";
import { BattleshipError } from "../sdk/errors.ts";
import { connectSocketIo } from "../sdk/transport.ts";
import { newSecret } from "../sdk/secret.ts";
import { dialBare } from "./bare-line.ts";
import type { Plan } from "./plan.ts";
import type { Script } from "./script.ts";
import type { Tally } from "./tally.ts";
import { Witness } from "./witness.ts";

interface Visit {
  witness: Witness;
  /** Whether the server owes it every event: it has had a view on the present connection. */
  isFollowing: boolean;
  asking: Promise<void> | null;
}

export class Visitor {
  readonly #connection: Connection;
  readonly #seat: Seat | null;
  readonly #tally: Tally;
  readonly #visits = new Map<string, Visit>();
  #isOnline = false;
  #lostAt: number | null = null;

  constructor(url: string, seat: Seat | null, { transport, loadToken }: Plan, tally: Tally) {
    this.#seat = seat;
    this.#tally = tally;
    const secret = seat === null ? undefined : newSecret();
    const dial = transport === "websocket" ? dialBare : connectSocketIo;
    this.#connection = new Connection(url, { secret, loadToken, transports: [transport] }, dial);
    this.#connection.onRetry.add((cause) => tally.setback(cause));
    this.#connection.onMessage.add((name, body) => this.#receive(name, body));
    this.#connection.onStatus.add((status) => {
      if (status === "offline") this.#lose();
    });
    this.#connection.onConnect.add(() => {
      this.#isOnline = true;
      tally.online++;
      for (const [room, visit] of this.#visits) this.#askAgain(room, visit);
      this.#noteReturn();
    });
  }

  /** Whether it has seen all that has happened in its rooms. */
  get isCurrent(): boolean {
    return [...this.#visits.values()].every(
      (visit) => visit.isFollowing && visit.witness.isCurrent,
    );
  }

  hasSeenAll(room: string): boolean {
    return this.#visits.get(room)?.witness.isCurrent ?? true;
  }

  async create(fields: FieldsOf<"create">, script: Script): Promise<string> {
    const onAccept = ({ view }: ReplyOf<"create">): void => {
      const witness = new Witness(script, this.#seat, this.#tally);
      this.#visits.set(view.room, { witness, isFollowing: true, asking: null });
      witness.view(view, true);
    };
    return (await this.#connection.send("create", fields, { onAccept, patient: true })).view.room;
  }

  enter(room: string, script: Script): Promise<void> {
    const witness = new Witness(script, this.#seat, this.#tally);
    const visit = { witness, isFollowing: false, asking: null };
    this.#visits.set(room, visit);
    return this.#askForView(room, visit);
  }

  act<Name extends "place" | "fire">(name: Name, fields: FieldsOf<Name>): Promise<ReplyOf<Name>> {
    // Following comes first, or the events of this very command would arrive only as a view.
    const prepare = async (): Promise<void> => {
      await this.#visits.get(fields.room)?.asking;
    };
    return this.#connection.send(name, fields, { prepare, patient: true });
  }

  /** No later event shows that the last one was lost, but a view that is further on does. */
  audit(only?: string): void {
    for (const [room, visit] of this.#visits) {
      if (room === (only ?? room) && !visit.witness.isCurrent) this.#askAgain(room, visit);
    }
  }

  async leave(room: string): Promise<void> {
    const visit = this.#visits.get(room);
    if (!visit) return;
    while (visit.asking) await visit.asking.catch(() => undefined);
    // It goes on listening until the reply, in case the last event comes twice.
    await this.#connection.unfollow(room);
    this.#visits.delete(room);
    this.#noteReturn();
  }

  drop(): void {
    this.#connection.drop();
  }

  close(): void {
    for (const { witness } of this.#visits.values()) witness.giveUp();
    if (!this.isCurrent) this.#tally.error("left-behind");
    this.#timeAbsence();
    this.#visits.clear();
    this.#connection.close();
  }

  #receive(name: string, body: { room: string }): void {
    const visit = this.#visits.get(body.room);
    if (!visit) return;
    if (name === "view") {
      visit.witness.view(body, true);
    } else if (name === "dropped") {
      visit.isFollowing = false;
      this.#askAgain(body.room, visit);
    } else if ("seq" in body) {
      visit.witness.event(name, body);
    }
  }

  #askForView(room: string, visit: Visit): Promise<void> {
    const onAccept = ({ view }: ReplyOf<"watch">): void => {
      visit.witness.view(view, !visit.isFollowing);
      visit.isFollowing = true;
      visit.asking = null;
      this.#noteReturn();
    };
    const role = this.#seat === null ? "watch" : "join";
    visit.asking = this.#connection.send(role, { room }, { onAccept, patient: true }).then(
      () => undefined,
      (error: unknown) => {
        visit.asking = null;
        this.#visits.delete(room);
        this.#noteReturn();
        throw error;
      },
    );
    return visit.asking;
  }

  #askAgain(room: string, visit: Visit): void {
    if (visit.asking) return;
    this.#askForView(room, visit).catch((error: unknown) => countFailure(this.#tally, error));
  }

  #lose(): void {
    if (!this.#isOnline) return;
    this.#isOnline = false;
    this.#tally.online--;
    this.#lostAt ??= performance.now();
    for (const visit of this.#visits.values()) visit.isFollowing = false;
  }

  #noteReturn(): void {
    if (this.#lostAt === null || !this.#isOnline) return;
    for (const visit of this.#visits.values()) if (!visit.isFollowing) return;
    this.#tally.counts.reconnects++;
    this.#timeAbsence();
  }

  #timeAbsence(): void {
    if (this.#lostAt === null) return;
    const { counts } = this.#tally;
    const awayMs = performance.now() - this.#lostAt;
    counts.longestReconnectMs = Math.max(counts.longestReconnectMs, awayMs);
    this.#lostAt = null;
  }
}

/** Counts a refusal under its code. A command that the end of the test cuts off is no refusal. */
export function countFailure(tally: Tally, error: unknown): void {
  if (!(error instanceof BattleshipError)) throw error;
  if (error.code !== "closed") tally.error(error.code);
}
