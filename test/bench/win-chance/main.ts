/** Checks the chance of winning on simulated games. With `--fit`, it fits the models on other games. */
import type { RulesRequest } from "../../../shared/game/rules.ts";
import { firstSeatsChance, MODELS, type Model } from "../../../shared/summary/win-chance.ts";
import { calibrationOf, playGames, type Sample } from "./games.ts";

const FITTED: Record<string, RulesRequest[]> = {
  single: [{ preset: "classic" }],
  streak: [{ preset: "sea-battle" }, { turnRule: "streak" }],
  salvo: [{ preset: "salvo" }],
};
const FITTING = { firstSeed: 1, count: 600 };
const CHECKING = { firstSeed: 1_000_000, count: 1000 };
/** Neighbouring positions say much the same. */
const FITTED_EVERY = 5;

const CHECKS: [string, RulesRequest, object?][] = [
  ["Classic", { preset: "classic" }],
  ["Salvo", { preset: "salvo" }],
  ["Sea Battle", { preset: "sea-battle" }],
  ["Classic, medium against medium", { preset: "classic" }, { levels: ["medium"] }],
  ["Classic with streak turns", { turnRule: "streak" }],
  ["6 by 6, ships of 3, 2 and 2", { size: 6, fleet: [3, 2, 2] }],
  ["15 by 15, 300 games", { size: 15 }, { count: 300 }],
];

function logLoss(samples: Sample[], model: Model): number {
  return samples.reduce((sum, { position, firstWon }) => {
    const chance = firstSeatsChance(position, model);
    return sum - Math.log(firstWon ? chance : 1 - chance);
  }, 0);
}

/** By coordinate descent. A parameter that starts at 0 stays there. */
function fit(samples: Sample[], salvoPower: number): Model {
  let best = { slope: 1.7, lengthPower: 1.3, missesPerShip: 1.5, skillSpread: 0.2, salvoPower };
  let least = logLoss(samples, best);
  for (const step of [1.4, 1.4, 1.2, 1.2, 1.1, 1.1, 1.05, 1.05]) {
    for (const name of Object.keys(best)) {
      for (const factor of [step, 1 / step]) {
        const tried = { ...best, [name]: Number((best[name] * factor).toFixed(2)) };
        const loss = logLoss(samples, tried);
        if (loss < least) [best, least] = [tried, loss];
      }
    }
  }
  return best;
}

if (process.argv.includes("--fit")) {
  for (const [turnRule, variants] of Object.entries(FITTED)) {
    const samples = variants
      .flatMap((rules) => playGames(rules, FITTING))
      .filter((_, at) => at % FITTED_EVERY === 0);
    console.log(`${turnRule}: ${JSON.stringify(fit(samples, turnRule === "salvo" ? 0.8 : 0))},`);
  }
} else {
  const percent = (share: number) => (share * 100).toFixed(0);
  for (const [name, rules, options] of CHECKS) {
    const { bands, meanGap, brier } = calibrationOf(
      playGames(rules, { ...CHECKING, ...options }),
      (position) => firstSeatsChance(position, MODELS[position.turnRule]),
    );
    const cells = bands.map(({ said, won }) => `${percent(said)} → ${percent(won)}`);
    console.log(
      `| ${[name, ...cells, (meanGap * 100).toFixed(1), brier.toFixed(3)].join(" | ")} |`,
    );
  }
}
