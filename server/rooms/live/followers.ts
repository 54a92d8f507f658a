/** The connections that follow a room on this node, and the delivery of its messages to them. */
import type { Logger } from "pino";
import type { RoomEvent } from "../../../shared/protocol/events.ts";
import type { Presence, View } from "../../../shared/protocol/view.ts";
import type { Disclosure, Viewer } from "../../../shared/room/disclose.ts";
import { seatOf, type RoomState } from "../../../shared/room/state.ts";

/** A connection, as a room sees it. */
export interface Follower {
  readonly isOpen: boolean;
  send(name: string, body: object): void;
  follows(room: string): boolean;
  onFollow(room: string): void;
  onUnfollow(room: string): void;
}

/** Who a follower is, and as whom it sees the room. */
export interface Role {
  player: string | null;
  viewer: Viewer;
}

export class Followers {
  readonly #code: string;
  readonly #logger: Logger;
  readonly #onChange: () => void;
  readonly #roles = new Map<Follower, Role>();
  readonly #countBySeat: [number, number] = [0, 0];

  constructor(code: string, logger: Logger, onChange: () => void) {
    this.#code = code;
    this.#logger = logger;
    this.#onChange = onChange;
  }

  get isEmpty(): boolean {
    return this.#roles.size === 0;
  }

  get presence(): Presence {
    const [first, second] = this.#countBySeat;
    return { online: [first > 0, second > 0], spectators: this.#roles.size - first - second };
  }

  /** Adds a follower, or changes its role. */
  add(follower: Follower, role: Role): void {
    if (this.#roles.get(follower)?.viewer === role.viewer) return;
    this.remove(follower);
    this.#roles.set(follower, role);
    if (role.viewer !== null) this.#countBySeat[role.viewer]++;
    follower.onFollow(this.#code);
    this.#onChange();
  }

  remove(follower: Follower): void {
    const role = this.#roles.get(follower);
    if (!role) return;
    this.#roles.delete(follower);
    if (role.viewer !== null) this.#countBySeat[role.viewer]--;
    follower.onUnfollow(this.#code);
    this.#onChange();
  }

  sendEvents(events: Disclosure[]): void {
    for (const { forAll, forOwner } of events) {
      const [name, body] = messageOf(forAll);
      for (const [follower, { viewer }] of this.#roles) {
        if (forOwner?.seat === viewer) this.#send(follower, ...messageOf(forOwner.event));
        else this.#send(follower, name, body);
        // Before the next event, which may already be the successor's fleet.
        if (forAll.type === "unseated" && forAll.seat === viewer) this.#drop(follower, "unseated");
      }
    }
  }

  /** Gives everyone a view of a state that did not come about by events. */
  sendViews(state: RoomState, viewFor: (viewer: Viewer) => View): void {
    const views = new Map<Viewer, View>();
    for (const [follower, role] of this.#roles) {
      // A seat that a failover took away may be another player's by now, fleet and all.
      if (!mayStillView(state, role)) {
        this.#drop(follower);
        continue;
      }
      const view = views.get(role.viewer) ?? viewFor(role.viewer);
      views.set(role.viewer, view);
      this.#send(follower, "view", view);
    }
  }

  broadcast(name: string, body: object): void {
    for (const follower of this.#roles.keys()) this.#send(follower, name, body);
  }

  dropAll(cause?: "newer-format"): void {
    for (const follower of this.#roles.keys()) this.#drop(follower, cause);
  }

  #drop(follower: Follower, cause?: string): void {
    this.remove(follower);
    this.#send(follower, "dropped", { room: this.#code, cause });
  }

  /** The entry is stored by now, so one follower's failure must not cost the others their event. */
  #send(follower: Follower, name: string, body: object): void {
    try {
      follower.send(name, body);
    } catch (error) {
      this.#logger.error({ err: error }, "A message could not be delivered.");
    }
  }
}

export function mayStillView(state: RoomState, { player, viewer }: Role): boolean {
  return viewer === null ? state.watchable : player !== null && seatOf(state, player) === viewer;
}

/** On the wire an event's type is the message's name. */
function messageOf({ type, ...body }: RoomEvent): [name: string, body: object] {
  return [type, body];
}
