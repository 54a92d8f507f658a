/** Keeps a process with thousands of quiet `ws` sockets from filling its old heap with litter. */

interface Internals {
  _socket?: { prependListener(event: "data", listener: () => void): unknown } | null;
  _receiver?: { _fragments?: unknown[] } | null;
}

/**
 * ws puts each message into an array that it made at the message before. By then that array is old,
 * and holds on to the message until the next full collection, which this makes twice as frequent.
 * Swapping it for a new empty one changes nothing else, and does nothing if ws changes its fields.
 */
export function letMessagesDieYoung(openWebSocket: object): void {
  const { _socket: socket, _receiver: receiver } = openWebSocket as Internals;
  socket?.prependListener("data", () => {
    if (receiver?._fragments?.length === 0) receiver._fragments = [];
  });
}
