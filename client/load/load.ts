/** `battleship load` from start to end: the checks before, the test, and its outcome. */
import { access, constants, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { httpApi } from "../sdk/http.ts";
import { Failure } from "../terminal/failure.ts";
import { plainText } from "../terminal/plain-text.ts";
import { Accounts } from "./accounts.ts";
import { findLimit } from "./find-limit.ts";
import { startLocalServer, type LocalServer } from "./local-server.ts";
import { makePlan, type LoadOptions, type Plan } from "./plan.ts";
import {
  checkOffered,
  checkOpenFiles,
  checkQueueIsOwn,
  checkReachable,
  readOrigin,
} from "./preflight.ts";
import { clearLiveLine, say, showProgress } from "./progress.ts";
import { compare, readEarlier } from "./results/compare.ts";
import { describeVerdict, summaryLines, type Outcome } from "./results/format.ts";
import { reportOf } from "./results/report.ts";
import { summarise, type Summary } from "./results/summary.ts";
import { THRESHOLDS, type Thresholds } from "./results/thresholds.ts";
import { runTest } from "./run.ts";
import { readScenario, type Scenario } from "./scenario.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** What a search holds the server to, if it is given no limit on latency. */
const USUAL_MAX_P99 = 100;

interface Program {
  version: string;
  /** The names of the user's server settings, which a local server must not get. */
  serverVariables: string[];
}

export async function load(typed: string[], options: LoadOptions, program: Program): Promise<void> {
  const given = typed.map(readOrigin);
  const scenario =
    options.scenario === undefined ? undefined : await readScenario(options.scenario);
  const earlier = options.compare === undefined ? null : await readEarlier(options.compare);
  const planOf = (rooms: number): Plan => {
    const stages = [{ type: "hold", seconds: options.duration, rooms, restart: false } as const];
    const course = options.findLimit && scenario ? { ...scenario, stages } : scenario;
    return makePlan(given, { ...options, rooms }, course);
  };
  const first = planOf(
    options.findLimit ? Math.min(options.rooms, options.maxRooms) : options.rooms,
  );
  if (options.findLimit && first.mix.length === 0)
    throw new Failure("--find-limit needs a mix of rooms.");
  checkOpenFiles(first, given.length === 0);
  if (given.length > 0) checkQueueIsOwn(first);
  if (options.report !== undefined) await checkWritable(options.report);
  await Promise.all(given.map(checkReachable));

  // The handlers are never removed: under npm one Ctrl-C arrives twice, and the second would kill
  // us.
  const interruption = new AbortController();
  const { signal } = interruption;
  for (const name of STOP_SIGNALS) process.on(name, () => interruption.abort("interrupted"));

  let [server, accounts]: [LocalServer | null, Accounts | null] = [null, null];
  try {
    if (given.length === 0) server = await startLocalServer(program.serverVariables);
    const target = server ? { urls: [server.url], loadToken: server.loadToken } : { urls: given };
    const [url = ""] = target.urls;
    const info = await httpApi(url).serverInfo();
    checkOffered(first, info.ok ? info.value : null);
    const serverVersion =
      info.ok && typeof info.value.version === "string" ? info.value.version : null;
    const versions = { tester: program.version, server: serverVersion };
    const thresholds = thresholdsOf(options, scenario);
    const signedUp = (accounts = new Accounts(url));
    const restartServer = async (): Promise<void> => {
      await server?.restart();
      say(server ? "The server has restarted." : "Restart the server now.");
    };

    const test = async (planned: Plan): Promise<Summary> => {
      const plan = { ...planned, ...target };
      checkOpenFiles(plan, given.length === 0);
      await signedUp.provideFor(plan, signal);
      const { tokens } = signedUp;
      const metrics = await runTest(plan, {
        progress: showProgress(plan),
        signal,
        tokens,
        restartServer,
      });
      const summary = summarise(plan, metrics, {
        thresholds,
        versions,
        interrupted: signal.aborted,
      });
      if (options.findLimit && !signal.aborted) say(`That step ${describeVerdict(summary)}.`);
      return summary;
    };

    if (options.findLimit) {
      setTimeout(() => interruption.abort("max-minutes"), options.maxMinutes * 60_000).unref();
      const bounds = { startRooms: options.rooms, maxRooms: options.maxRooms, signal };
      await publish(await findLimit((rooms) => test(planOf(rooms)), bounds), options);
    } else {
      const summary = await test(first);
      await publish(earlier ? compare(summary, earlier, options.maxRegression) : summary, options);
    }
  } finally {
    clearLiveLine();
    await (server ? server.stop() : accounts?.erase());
  }
}

/** A flag overrides the scenario's threshold. */
function thresholdsOf(options: LoadOptions, scenario: Scenario | undefined): Thresholds {
  const given = THRESHOLDS.flatMap(({ key, unit }) => {
    const limit = options[key] ?? scenario?.thresholds[key];
    return limit === undefined ? [] : { key, unit, limit };
  });
  const needsOne = options.findLimit && !given.some(({ unit }) => unit === "ms");
  const limits = Object.fromEntries(given.map(({ key, limit }) => [key, limit]));
  return needsOne ? { maxP99: USUAL_MAX_P99, ...limits } : limits;
}

async function publish(outcome: Outcome, { json, report }: LoadOptions): Promise<void> {
  clearLiveLine();
  const lines = json ? [JSON.stringify(outcome)] : summaryLines(outcome).map(plainText);
  process.stdout.write(`${lines.join("\n")}\n`);
  for (const { message } of outcome.warnings) say(`Warning: ${message}`);
  if (report !== undefined) await writeFile(report, reportOf(outcome)).catch(cannotWrite);
  if (outcome.failures.length > 0) throw new Failure(`Failed. ${outcome.failures.join(" ")}`);
}

/** Checked before the test, so that a long run does not lose its report. */
async function checkWritable(path: string): Promise<void> {
  const existing = await stat(path).catch(() => null);
  if (existing?.isDirectory()) cannotWrite(new Error(`${path} is a folder.`));
  await access(existing ? path : dirname(path), constants.W_OK).catch(cannotWrite);
}

function cannotWrite(error: unknown): never {
  throw new Failure(`Cannot write the report: ${(error as Error).message}`);
}
