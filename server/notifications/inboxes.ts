/** Brings a notice to its player's open connections, on whichever nodes they are. */
import type { Notice } from "../../shared/protocol/notices.ts";
import type { Follower } from "../rooms/live/followers.ts";
import type { Principal } from "../rooms/principal.ts";
import type { Hints } from "../store/store.ts";

export class Inboxes {
  readonly #hints: Hints;
  readonly #byPlayer = new Map<string, Follower[]>();

  constructor(hints: Hints) {
    this.#hints = hints;
    hints.subscribe("notice", (text) => {
      const [player, notice] = JSON.parse(text) as [string, Notice];
      for (const connection of this.#byPlayer.get(player) ?? []) connection.send("notice", notice);
    });
  }

  add({ player, connection, isLoadTest }: Principal): void {
    if (player === null || !connection || isLoadTest) return;
    this.#byPlayer.set(player, (this.#byPlayer.get(player) ?? []).concat(connection));
  }

  remove({ player, connection }: Principal): void {
    if (player === null) return;
    const others = this.#byPlayer.get(player)?.filter((each) => each !== connection) ?? [];
    if (others.length > 0) this.#byPlayer.set(player, others);
    else this.#byPlayer.delete(player);
  }

  deliver(player: string, notice: Notice): void {
    this.#hints.publish("notice", JSON.stringify([player, notice]));
  }
}
