/** Holds a quick-match ticket, through any loss of connection, until it is paired or withdrawn. */
import type { FieldsOf } from "../../shared/protocol/commands.ts";
import type { Connection } from "./connection.ts";
import { BattleshipError } from "./errors.ts";

/** The searches of one client. */
export class QuickMatch {
  readonly #connection: Connection;
  /** A player has one ticket, so a new search waits until a cancelled one has been withdrawn. */
  #withdrawal: Promise<unknown> | null = null;
  #lastMatch: string | null = null;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** The code of the match's room. After `signal`, null once it is certain that there is none. */
  async find(fields: FieldsOf<"queue">, signal: AbortSignal | undefined): Promise<string | null> {
    if (signal?.aborted) return null;
    const connection = this.#connection;
    const stops: (() => void)[] = [];
    const over = new AbortController();
    const earlierWithdrawal = this.#withdrawal;

    const match = await new Promise<string | null>((resolve, reject) => {
      // A ticket ends with its connection. The same id finds a match whose `matched` was missed.
      const id = connection.newId();
      let [isQueueing, wasSent] = [false, false];

      const queue = (): void => {
        if (isQueueing || over.signal.aborted) return;
        isQueueing = true;
        const sent = connection.send("queue", fields, {
          id,
          signal: over.signal,
          prepare: earlierWithdrawal ? () => earlierWithdrawal : undefined,
          onSend: () => (wasSent = true),
          onAccept({ room }) {
            isQueueing = false;
            if (room) resolve(room);
          },
        });
        sent.catch((error: unknown) => {
          if (!over.signal.aborted && error instanceof Error) reject(error);
        });
      };

      const cancel = (): void => {
        over.abort();
        if (wasSent) this.#withdrawal = this.#withdraw(id).then(resolve, reject);
        else resolve(null);
      };

      signal?.addEventListener("abort", cancel);
      stops.push(
        () => signal?.removeEventListener("abort", cancel),
        connection.onConnect.add(queue),
        connection.onMessage.add((name, { room }) => {
          if (name === "matched" && wasSent) resolve(room);
        }),
        connection.onClose.add(reject),
      );
      queue();
    }).finally(() => {
      over.abort();
      for (const stop of stops) stop();
    });
    this.#lastMatch = match ?? this.#lastMatch;
    return match;
  }

  /** Gives the room of a match that was made first. */
  async #withdraw(ticket: string): Promise<string | null> {
    const unqueue = async (fields: FieldsOf<"unqueue">): Promise<string | null> =>
      (await this.#connection.send("unqueue", fields, { retryRateLimited: true })).room ?? null;
    try {
      return await unqueue({ ticket });
    } catch (error) {
      if (!(error instanceof BattleshipError) || error.details?.field !== "ticket") throw error;
      // Release 1 knows no `ticket`, and may report the match before this search.
      const room = await unqueue({});
      return room === this.#lastMatch ? null : room;
    }
  }
}
