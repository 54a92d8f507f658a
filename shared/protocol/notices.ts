/** What a player is told about a room that they are not in: as the message `notice`, and by push. */

/** Later servers may add kinds. */
export type NoticeKind = "your-turn" | "time-low" | "challenge" | "declined" | "joined" | "rematch";

export interface Notice {
  kind: NoticeKind;
  room: string;
  /** The other player's name, if they have one. */
  name: string | null;
}
