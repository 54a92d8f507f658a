/** Works through a game off the page's thread, and gives a turn's heat map when asked for one. */
import { reviewTurn, type Attack, type ShotReview } from "../../../../shared/bots/review.ts";
import { bySeat, SEATS } from "../../../../shared/game/seat.ts";
import type { Answer, Question } from "./worker-protocol.ts";

/** The longest that a request for a heat map waits behind the figures, give or take a turn. */
const SLICE_MS = 50;

let game: [Attack, Attack] | undefined;

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  if (data.type === "game") {
    game = data.attacks;
    reviewFrom(game, [0, 0]);
  } else if (game) {
    answer({ type: "turn", seat: data.seat, turn: reviewTurn(game[data.seat], data.nth) });
  }
});

/** Each heat map is dropped as soon as its shots are reviewed. */
function reviewFrom(attacks: [Attack, Attack], next: [number, number]): void {
  const shots = bySeat((): ShotReview[] => []);
  const unfinished = (): (0 | 1)[] => SEATS.filter((seat) => attacks[seat].shots[next[seat]]);
  const until = performance.now() + SLICE_MS;
  do {
    for (const seat of unfinished()) {
      const turn = reviewTurn(attacks[seat], next[seat]);
      shots[seat].push(...turn.shots);
      next[seat] += turn.shots.length;
    }
  } while (unfinished().length > 0 && performance.now() < until);
  answer({ type: "shots", shots });
  if (unfinished().length > 0) setTimeout(() => reviewFrom(attacks, next));
}

function answer(message: Answer): void {
  postMessage(message);
}
