/**
 * A local game in one tab: whose view it shows, and when the device has to change hands. Who is
 * looking is never read from storage, so a game for two always opens with both fleets hidden.
 */
import { signal, type Signal } from "@preact/signals";
import type { Seat } from "../../../../shared/game/seat.ts";
import type { Disclosure } from "../../../../shared/room/disclose.ts";
import type { Fact } from "../../../../shared/room/facts.ts";
import type { FollowedRoom } from "../../../sdk/followed-room.ts";
import type { Room, View } from "../../../sdk/index.ts";
import { AutomaticMoves } from "./automatic-moves.ts";
import { localViewOf, openLocalRoom } from "./local-room.ts";
import type { StoredGame } from "./stored-game.ts";
import { seatAgainstComputer, seatDue } from "./views.ts";

/** The tab that made the last move makes the automatic ones too, and so announces them. */
const FOLLOWER_DELAY_MS = 300;

export type Shown =
  /** `passTo` is set once the viewer's turn is over. */
  | { kind: "room"; room: Room; view: View; passTo: Seat | null }
  /** `view` is a spectator's. */
  | { kind: "hand-over"; view: View; seat: Seat };

export class LocalSession {
  readonly game: StoredGame;
  readonly shown: Signal<Shown>;
  readonly #moves: AutomaticMoves;
  readonly #isForTwo: boolean;
  #room: FollowedRoom | null = null;
  #isInSight = false;

  constructor(game: StoredGame) {
    this.game = game;
    this.#moves = new AutomaticMoves(game);
    const seat = seatAgainstComputer(game.state);
    this.#isForTwo = seat === null;
    if (seat !== null) this.#room = openLocalRoom(game, seat);
    this.shown = signal(this.#whatToShow());
    game.onAppend.add((disclosures) => this.#deliver(disclosures));
    game.onReplace.add(() => {
      if (this.#isForTwo && game.state.phase !== "ended") this.#leaveRoom();
      this.#room?.adopt(localViewOf(game, seat));
      this.#update(FOLLOWER_DELAY_MS);
    });
  }

  /** Nothing happens by itself while the page is out of sight. */
  setInSight(isInSight: boolean): void {
    this.#isInSight = isInSight;
    this.game.refresh();
    this.#update();
  }

  /** Hides both fleets of a game for two, until the player who is due takes the device. */
  handOver(): void {
    if (!this.#isForTwo || this.game.state.phase === "ended") return;
    this.#leaveRoom();
    this.#update();
  }

  /** Does nothing unless that seat is due, which another tab may have changed. */
  take(seat: Seat): void {
    const { game } = this;
    game.refresh();
    if (this.#room || seat !== seatDue(game.state)) return;
    const { clock, turn, shotsDue } = game.state;
    // Handing over costs no time, and a reload gains none.
    const restart: Fact[] =
      clock && game.log.holder !== seat ? [{ type: "turn", turn, shotsDue }] : [];
    game.append(restart, seat);
    this.#room = openLocalRoom(game, seat);
    this.#update();
  }

  close(): void {
    this.#isInSight = false;
    this.#moves.close();
    this.#leaveRoom();
  }

  #deliver(disclosures: Disclosure[]): void {
    const room = this.#room;
    for (const { forAll, forOwner } of disclosures) {
      const event = forOwner && forOwner.seat === room?.view.you ? forOwner.event : forAll;
      room?.receive(event.type, event);
    }
    if (room && this.#isForTwo) this.#afterMove(room, disclosures);
    this.#update();
  }

  #afterMove(room: FollowedRoom, disclosures: Disclosure[]): void {
    const { state } = this.game;
    // Both players look at the result, so it calls neither of them "you".
    if (state.phase === "ended") room.adopt(localViewOf(this.game, null));
    else if (disclosures.some(({ forAll }) => forAll.type === "placed")) this.#leaveRoom();
    // The next player's clock starts when they take the device.
    else if (seatDue(state) !== room.view.you) room.adopt({ ...room.view, deadline: null });
  }

  #update(extraDelayMs = 0): void {
    const shown = this.#whatToShow();
    this.shown.value = shown;
    const isRunning = this.#isInSight && shown.kind === "room" && shown.passTo === null;
    if (isRunning) this.#moves.schedule(extraDelayMs);
    else this.#moves.cancel();
  }

  #whatToShow(): Shown {
    const due = seatDue(this.game.state);
    if (!this.#room && due !== null) {
      return { kind: "hand-over", view: localViewOf(this.game, null), seat: due };
    }
    const room = (this.#room ??= openLocalRoom(this.game, null));
    const passTo = this.#isForTwo && due !== room.view.you ? due : null;
    return { kind: "room", room, view: room.view, passTo };
  }

  #leaveRoom(): void {
    void this.#room?.leave();
    this.#room = null;
  }
}
