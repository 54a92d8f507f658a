/** Plays games through the SDK of any release. */

/**
 * Fires at the untried cells in reading order, until the game ends or either seat has `mostShots`.
 */
export async function fireInOrder(room, mostShots = Infinity) {
  const isDone = ({ phase, seats }) =>
    phase === "ended" || seats.some((seat) => seat.shots.length >= mostShots);
  for (;;) {
    const view = await room.until((view) => isDone(view) || view.turn === view.you);
    if (isDone(view)) return view;
    const { size } = view.rules;
    const tried = new Set(view.seats[view.you].shots.map(({ row, col }) => row * size + col));
    const untried = [...Array(size * size).keys()].filter((index) => !tried.has(index));
    const cells = untried.map((index) => ({ row: Math.floor(index / size), col: index % size }));
    await room.fire(cells.slice(0, view.shotsDue));
  }
}

/** Places a random fleet for each player who hides one, and waits until firing has begun. */
export async function placeFleets(rooms) {
  for (const room of rooms) {
    const { rules, you } = room.view;
    if (rules.mode === "duel" || you === 0) await room.place({ random: true });
  }
  await Promise.all(rooms.map((room) => room.until(({ phase }) => phase === "firing")));
}

/** The part of a view that its log decides, without the time and presence. */
export function storedPartOf(view) {
  const omit = (object, ...names) =>
    object && Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));
  const seats = view.seats.map((seat) => omit(seat, "online", "claimAt"));
  return { ...omit(view, "now", "spectators"), seats };
}
