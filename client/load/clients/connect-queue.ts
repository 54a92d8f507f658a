/**
 * Spreads attempts to connect over the turns of the event loop. After a restart every client tries
 * at once, and a tester that made all its attempts in one turn would answer no handshake meanwhile.
 */
const CONNECTS_PER_TURN = 25;

const waiting: (() => void)[] = [];

export function queueConnect(connect: () => void): void {
  if (waiting.push(connect) === 1) setImmediate(connectBatch);
}

function connectBatch(): void {
  const due = waiting.splice(0, CONNECTS_PER_TURN);
  if (waiting.length > 0) setImmediate(connectBatch);
  for (const connect of due) connect();
}
