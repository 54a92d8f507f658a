/**
 * Whether a page should move on to its room's rematch. The mark is kept in the history entry, so it
 * outlives a reload, is absent from a link opened afresh, and is gone when Back returns to it.
 */

export function awaitRematch(code: string): void {
  mark(code);
}

/** True at most once for a mark. */
export function takeAwaitedRematch(code: string): boolean {
  const isAwaited = stateOfEntry().awaitsRematchOf === code;
  if (isAwaited) mark(null);
  return isAwaited;
}

function mark(code: string | null): void {
  history.replaceState({ ...stateOfEntry(), awaitsRematchOf: code }, "");
}

function stateOfEntry(): Record<string, unknown> {
  return { ...(history.state as object | null) };
}
