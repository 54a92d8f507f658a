/** Plays each shooter and program against each hider, and prints the figures. */
import { randomInt } from "node:crypto";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { SingleBar } from "cli-progress";
import { listLengths } from "../../../shared/game/list-lengths.ts";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";
import type { Preset, Rules } from "../../../shared/game/rules.ts";
import { Failure, USAGE_STATUS } from "../failure.ts";
import { PROGRAM_LIMITS } from "../programs/limits.ts";
import { Forfeit, printNote, Program } from "../programs/program.ts";
import { checkHider, playGame, type Outcome } from "./game.ts";
import type { Hider, Shooter } from "./players.ts";
import { playProgramGame } from "./program-games.ts";
import { compare, comparisonTable, rank, type Run } from "./ranking.ts";
import { summarise, tableOf } from "./summary.ts";

export interface ContestFlags {
  shooters: Shooter[];
  hiders: Hider[];
  program?: string[];
  moveSeconds?: number;
  games: number;
  seed?: number;
  preset: Preset;
  mode?: Rules["mode"];
  size?: number;
  ships?: Rules["fleet"];
  touching?: boolean;
  turnRule?: Rules["turnRule"];
  json?: boolean;
}

interface Contest {
  runs: Run[];
  /** A program that forfeits a game plays no more, and has no runs. */
  forfeits: { program: string; hider: Hider; game: number; cause: string }[];
}

/** Above the limit of `--games`, so that no two seeds share a game. */
const GAMES_PER_SEED = 2 ** 20;
/** The bar is drawn by a timer, which needs the event loop. */
const YIELD_EVERY_MS = 100;

export async function runContest(flags: ContestFlags): Promise<void> {
  const {
    games,
    preset,
    mode,
    ships: fleet,
    touching,
    turnRule,
    seed = randomInt(2 ** 32),
  } = flags;
  const resolved = resolveRules({ preset, mode, size: flags.size, fleet, touching, turnRule });
  if (!resolved.ok) throw new Failure(resolved.error.message, { status: USAGE_STATUS });
  const rules = resolved.value;
  for (const hider of flags.hiders) checkHider(hider, rules);

  const { runs, forfeits } = await playAll(flags, rules, seed);
  const ranked = flags.program ? rank(runs) : runs;
  const results = ranked.map(({ shooter, hider, outcomes }) => summarise(shooter, hider, outcomes));
  const comparisons = compare(ranked);
  const overrides = [
    mode,
    fleet && `ships of ${listLengths(fleet)}`,
    touching !== undefined && (touching ? "touching" : "no touching"),
    turnRule && `${turnRule} turns`,
  ].filter(Boolean);

  const { size } = rules;
  const settings = [preset, `${size} by ${size}`, ...overrides, `seed ${seed}`].join(", ");
  const parts = [`${games} games for each pair: ${settings}`, tableOf(results)];
  if (comparisons.length > 0) parts.push(comparisonTable(comparisons));
  const more = {
    ...(overrides.length > 0 && { rules }),
    ...(flags.program && { comparisons, forfeits }),
  };
  const text = flags.json
    ? JSON.stringify({ preset, size, games, seed, results, ...more })
    : parts.join("\n\n");
  process.stdout.write(`${text}\n`);
  if (forfeits.length > 0) process.exitCode = 1;
}

async function playAll(flags: ContestFlags, rules: Rules, seed: number): Promise<Contest> {
  const { shooters, hiders, games, program: commands = [] } = flags;
  const contest: Contest = { runs: [], forfeits: [] };
  // It draws on standard error, and only on a terminal.
  const bar = new SingleBar({
    format: "{bar} {percentage}%  {pair}  {eta_formatted} left",
    barsize: 24,
    etaBuffer: 1000,
    clearOnComplete: true,
    // Otherwise it turns the terminal's wrapping off, and Ctrl-C would leave it so.
    linewrap: true,
  });
  let [entered, yieldedAt] = [0, performance.now()];

  async function enter(
    entrant: Pick<Run, "shooter" | "isProgram">,
    play: (hider: Hider, seed: number) => Outcome | Promise<Outcome>,
  ): Promise<void> {
    const runs = hiders.map((hider): Run => ({ ...entrant, hider, outcomes: [] }));
    let played = entered++ * hiders.length * games;
    for (const { shooter, hider, outcomes } of runs) {
      for (let game = 0; game < games; game++, played++) {
        try {
          outcomes.push(await play(hider, seed * GAMES_PER_SEED + game));
        } catch (error) {
          if (!(error instanceof Forfeit)) throw error;
          contest.forfeits.push({ program: shooter, hider, game: game + 1, cause: error.message });
          printNote(
            `${shooter} forfeits in game ${game + 1} against ${hider}, and is not ranked. ${error.message}`,
          );
          return;
        }
        if (performance.now() - yieldedAt < YIELD_EVERY_MS) continue;
        const name = entrant.isProgram ? `program ${entered}` : shooter;
        bar.update(played + 1, { pair: `${name} against ${hider}` });
        await yieldToEventLoop();
        yieldedAt = performance.now();
      }
    }
    contest.runs.push(...runs);
  }

  bar.start((commands.length + shooters.length) * hiders.length * games, 0, { pair: "" });
  try {
    for (const command of commands) {
      const program = new Program(command, flags.moveSeconds ?? PROGRAM_LIMITS.moveSeconds);
      await enter({ shooter: command, isProgram: true }, (hider, gameSeed) =>
        playProgramGame(program, hider, rules, gameSeed),
      ).finally(() => program.stop());
    }
    for (const shooter of shooters) {
      await enter({ shooter, isProgram: false }, (hider, gameSeed) =>
        playGame(shooter, hider, rules, gameSeed),
      );
    }
  } finally {
    bar.stop();
  }
  return contest;
}
