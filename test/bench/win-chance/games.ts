/** Simulated duels between the computer's levels, and how well forecasts of them were calibrated. */
import { chooseShots } from "../../../shared/bots/shooter.ts";
import { pick } from "../../../shared/game/random.ts";
import type { RulesRequest } from "../../../shared/game/rules.ts";
import { bySeat, SEATS } from "../../../shared/game/seat.ts";
import { BOT_LEVELS, type BotLevel } from "../../../shared/protocol/view.ts";
import { positionOf, type Position } from "../../../shared/summary/win-chance.ts";
import { openGame, valueOf } from "../../support/simulation.ts";

export interface Sample {
  position: Position;
  firstWon: boolean;
}

/** The position before every move. Each seat's level is drawn anew for each game. */
export function playGames(
  rules: RulesRequest,
  { firstSeed, count, levels = BOT_LEVELS as readonly BotLevel[] },
): Sample[] {
  return Array.from({ length: count }, (_, index) => {
    const game = openGame(rules, { seed: firstSeed + index });
    const level = bySeat(() => pick(levels, game.random));
    valueOf(game.send(1, { type: "join", name: "Bo" }));
    for (const seat of SEATS) {
      valueOf(game.send(seat, { type: "place", placement: { random: true } }));
    }
    const positions: Position[] = [];
    while (game.room.turn !== null) {
      const [view, seat] = [game.viewFor(null), game.room.turn];
      positions.push(positionOf(view));
      const cells = chooseShots(level[seat], view, seat, game.random);
      valueOf(game.send(seat, { type: "fire", cells }));
    }
    return positions.map((position) => ({ position, firstWon: game.room.winner === 0 }));
  }).flat();
}

/** Groups the forecasts by the favourite's chance, in bands of 10 points from 50%. */
export function calibrationOf(samples: Sample[], forecast: (position: Position) => number) {
  const bands = Array.from({ length: 5 }, () => ({ count: 0, said: 0, won: 0 }));
  let squaredError = 0;
  for (const { position, firstWon } of samples) {
    const chance = forecast(position);
    const favourite = Math.max(chance, 1 - chance);
    const band = bands[Math.min(Math.floor(favourite * 10) - 5, 4)];
    band.count++;
    band.said += favourite;
    band.won += Number(chance >= 0.5 === firstWon);
    squaredError += (chance - Number(firstWon)) ** 2;
  }
  return {
    bands: bands.map(({ count, said, won }) => ({ said: said / count, won: won / count })),
    meanGap: bands.reduce((sum, { said, won }) => sum + Math.abs(said - won), 0) / samples.length,
    brier: squaredError / samples.length,
  };
}
