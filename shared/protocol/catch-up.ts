/** How a returning client gets only the shots that it missed, which are most of a view. */
import type { Shot, View } from "./view.ts";

/** What a client has: the `seq` of its view, and a checksum of the shots in it. */
export interface Since {
  seq: number;
  checksum: number;
}

/** With `since`, the view lacks the shots up to that `seq`. */
export interface CatchUp {
  view: View;
  since?: number;
}

/** After a failover the server may have other shots under the same numbers, which the checksum shows. */
export function sinceOf(seq: number, shotsBySeat: readonly (readonly Shot[])[]): Since {
  let checksum = 0;
  for (const shots of shotsBySeat) {
    for (const { seq, row, col, result, auto } of shots) {
      const outcome = 2 * ["miss", "hit", "sunk"].indexOf(result) + Number(auto);
      for (const part of [seq, row, col, outcome])
        checksum = (checksum * 1009 + part) % 2_147_483_647;
    }
    checksum = (checksum * 1009 + shots.length) % 2_147_483_647;
  }
  return { seq, checksum };
}

/** The whole view. `earlier` is the one that `since` was made from. */
export function catchUp(earlier: View | null, { view, since }: CatchUp): View {
  if (since === undefined) return view;
  const seats = view.seats.map((seen, seat) => {
    const had = earlier?.seats[seat]?.shots.filter(({ seq }) => seq <= since) ?? [];
    return seen && { ...seen, shots: [...had, ...seen.shots] };
  });
  return { ...view, seats: seats as View["seats"] };
}

/** Leaves out the shots that the client has, if they are the view's own. */
export function missedOf(view: View, since: Since | undefined): CatchUp {
  if (!since || since.seq > view.seq) return { view };
  const shotsBySeat = view.seats.map((seen) => seen?.shots ?? []);
  const had = shotsBySeat.map((shots) => shots.filter(({ seq }) => seq <= since.seq));
  if (sinceOf(since.seq, had).checksum !== since.checksum) return { view };
  const seats = view.seats.map(
    (seen, seat) => seen && { ...seen, shots: seen.shots.slice(had[seat]?.length) },
  );
  return { view: { ...view, seats: seats as View["seats"] }, since: since.seq };
}
