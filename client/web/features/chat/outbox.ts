/** The lines of chat that the server does not have yet. They are sent one at a time, in order. */
import { signal } from "@preact/signals";
import type { Room } from "../../../sdk/index.ts";

export type OutgoingLine = { id: number; text: string } & (
  | { state: "waiting" }
  /** `afterSeq` is the view's `seq` when the line left. */
  | { state: "sending"; afterSeq: number }
  /** It is sent only if its writer takes it back and sends it again. `error` is null if it was never tried. */
  | { state: "unsent"; error: unknown }
);

export const MAX_OUTGOING_LINES = 20;

export class Outbox {
  readonly lines = signal<OutgoingLine[]>([]);
  readonly #room: Pick<Room, "view" | "chat">;
  #isOnline = false;
  #lastId = 0;

  constructor(room: Pick<Room, "view" | "chat">) {
    this.#room = room;
  }

  /** While offline, lines wait here and not in the SDK, where they could not be deleted. */
  setOnline(isOnline: boolean): void {
    this.#isOnline = isOnline;
    void this.#sendNext();
  }

  /** False if the outbox is full. */
  send(text: string): boolean {
    if (this.lines.value.length >= MAX_OUTGOING_LINES) return false;
    this.lines.value = [...this.lines.value, { id: ++this.#lastId, text, state: "waiting" }];
    void this.#sendNext();
    return true;
  }

  /** Holds a line without sending it. */
  keep(text: string): void {
    const line = { id: ++this.#lastId, text, state: "unsent", error: null } as const;
    this.lines.value = [...this.lines.value, line];
  }

  /** False if the line has already left. */
  remove(id: number): boolean {
    const isHere = this.lines.value.some((line) => line.id === id && line.state !== "sending");
    if (isHere) this.#replace(id);
    return isHere;
  }

  async #sendNext(): Promise<void> {
    const next = this.lines.value.find(({ state }) => state !== "unsent");
    if (!this.#isOnline || next?.state !== "waiting") return;
    const { id, text } = next;
    this.#replace(id, { id, text, state: "sending", afterSeq: this.#room.view.seq });
    try {
      await this.#room.chat(text);
      this.#replace(id);
    } catch (error) {
      this.#replace(id, { id, text, state: "unsent", error });
    }
    void this.#sendNext();
  }

  #replace(id: number, ...replacement: OutgoingLine[]): void {
    this.lines.value = this.lines.value.flatMap((line) => (line.id === id ? replacement : line));
  }
}
