/** Plays each shooter against each hider, and prints the figures. */
import { randomInt } from "node:crypto";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { SingleBar } from "cli-progress";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";
import type { Preset } from "../../../shared/game/rules.ts";
import { Failure, USAGE_STATUS } from "../failure.ts";
import { checkHider, playGame, type Outcome } from "./game.ts";
import type { Hider, Shooter } from "./players.ts";
import { summarise, tableOf, type Summary } from "./summary.ts";

export interface ContestFlags {
  shooters: Shooter[];
  hiders: Hider[];
  games: number;
  seed?: number;
  preset: Preset;
  size?: number;
  json?: boolean;
}

/** Above the limit of `--games`, so that no two seeds share a game. */
const GAMES_PER_SEED = 2 ** 20;
/** The bar is drawn by a timer, which needs the event loop. */
const YIELD_EVERY_MS = 100;

export async function runContest(flags: ContestFlags): Promise<void> {
  const { shooters, hiders, games, preset, seed = randomInt(2 ** 32) } = flags;
  const resolved = resolveRules({ preset, size: flags.size });
  if (!resolved.ok) throw new Failure(resolved.error.message, { status: USAGE_STATUS });
  const rules = resolved.value;
  for (const hider of hiders) checkHider(hider, rules);

  // It draws on standard error, and only on a terminal.
  const bar = new SingleBar({
    format: "{bar} {percentage}%  {pair}  {eta_formatted} left",
    barsize: 24,
    etaBuffer: 1000,
    clearOnComplete: true,
    // Otherwise it turns the terminal's wrapping off, and Ctrl-C would leave it so.
    linewrap: true,
  });
  const results: Summary[] = [];
  bar.start(shooters.length * hiders.length * games, 0, { pair: "" });
  try {
    let yieldedAt = performance.now();
    for (const shooter of shooters) {
      for (const hider of hiders) {
        const outcomes: Outcome[] = [];
        for (let game = 0; game < games; game++) {
          outcomes.push(playGame(shooter, hider, rules, seed * GAMES_PER_SEED + game));
          if (performance.now() - yieldedAt < YIELD_EVERY_MS) continue;
          bar.update(results.length * games + game + 1, { pair: `${shooter} against ${hider}` });
          await yieldToEventLoop();
          yieldedAt = performance.now();
        }
        results.push(summarise(shooter, hider, outcomes));
      }
    }
  } finally {
    bar.stop();
  }

  const { size } = rules;
  const heading = `${games} games for each pair: ${preset}, ${size} by ${size}, seed ${seed}`;
  const text = flags.json
    ? JSON.stringify({ preset, size, games, seed, results })
    : `${heading}\n\n${tableOf(results)}`;
  process.stdout.write(`${text}\n`);
}
