/** Holds a quick-match ticket, through any loss of connection, until it is paired or cancelled. */
import type { FieldsOf } from "../../shared/protocol/commands.ts";
import type { Connection } from "./connection.ts";
import { closedError } from "./errors.ts";

/** The code of the match's room; null if `signal` ended the wait before there was one. */
export function awaitMatch(
  connection: Connection,
  fields: FieldsOf<"queue">,
  signal: AbortSignal | undefined,
): Promise<string | null> {
  if (signal?.aborted) return Promise.resolve(null);
  const stops: (() => void)[] = [];
  let isOver = false;

  return new Promise<string | null>((resolve, reject) => {
    // A ticket ends with its connection. The same id finds a match whose `matched` was missed.
    const id = connection.newId();
    let isQueueing = false;
    const prepare = (): Promise<void> =>
      isOver || signal?.aborted ? Promise.reject(closedError()) : Promise.resolve();

    function queue(): void {
      if (isQueueing) return;
      isQueueing = true;
      const onAccept = ({ room }: { room?: string }): void => {
        isQueueing = false;
        if (room) resolve(room);
      };
      connection.send("queue", fields, { id, prepare, onAccept }).catch((error: unknown) => {
        if (!signal?.aborted && error instanceof Error) reject(error);
      });
    }

    function cancel(): void {
      if (connection.status === "offline") resolve(null);
      else connection.send("unqueue", {}).then(({ room }) => resolve(room ?? null), reject);
    }

    signal?.addEventListener("abort", cancel);
    stops.push(
      () => signal?.removeEventListener("abort", cancel),
      connection.onConnect.add(queue),
      connection.onMessage.add((name, { room }) => name === "matched" && resolve(room)),
      connection.onStatus.add((status) => status === "closed" && reject(closedError())),
    );
    queue();
  }).finally(() => {
    isOver = true;
    for (const stop of stops) stop();
  });
}
