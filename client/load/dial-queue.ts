/**
 * Spreads attempts to connect over the turns of the event loop. After a restart every client tries
 * at once, and a tester that made all its attempts in one turn would answer no handshake meanwhile.
 */
const DIALS_A_TURN = 25;

const waiting: (() => void)[] = [];

export function queueDial(dial: () => void): void {
  if (waiting.push(dial) === 1) setImmediate(dialSome);
}

function dialSome(): void {
  const due = waiting.splice(0, DIALS_A_TURN);
  if (waiting.length > 0) setImmediate(dialSome);
  for (const dial of due) dial();
}
