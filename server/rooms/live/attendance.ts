/** When each seat's player left a room and came back, as far as this node has seen or been told. */
import { SEATS, type Seat } from "../../../shared/game/seat.ts";

/** A player shows as online for this long after leaving, which covers a reload or a reconnection. */
export const OFFLINE_GRACE_MS = 3000;

export class Attendance {
  /** Whether any connection on any node follows the room in that seat. */
  readonly isConnected: [boolean, boolean] = [false, false];
  /** 0 for a time that is too long ago to be known. */
  readonly leftAt: [number, number] = [0, 0];
  readonly returnedAt: [number, number] = [0, 0];

  observe(isConnected: readonly [boolean, boolean], now: number): void {
    for (const seat of SEATS) {
      if (this.isConnected[seat] && !isConnected[seat]) this.leftAt[seat] = now;
      if (isConnected[seat] && !this.showsOnline(seat, now)) this.returnedAt[seat] = now;
      this.isConnected[seat] = isConnected[seat];
    }
  }

  /** Takes the departures that another node, or an earlier copy of the room, has seen. */
  merge(leftAt: readonly [number, number] | undefined): void {
    for (const seat of SEATS) this.leftAt[seat] = Math.max(this.leftAt[seat], leftAt?.[seat] ?? 0);
  }

  showsOnline(seat: Seat, now: number): boolean {
    return this.isConnected[seat] || now - this.leftAt[seat] < OFFLINE_GRACE_MS;
  }

  /** The times at which the players who are not connected left. */
  get departures(): number[] {
    return SEATS.filter((seat) => !this.isConnected[seat]).map((seat) => this.leftAt[seat]);
  }
}
