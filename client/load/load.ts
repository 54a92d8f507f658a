/** `battleship load` from start to end: the checks before, the test, and its outcome. */
import { access, constants, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Failure } from "../terminal/failure.ts";
import { plainText } from "../terminal/plain-text.ts";
import { startLocalServer, type LocalServer } from "./local-server.ts";
import { makePlan, type LoadOptions } from "./plan.ts";
import { checkOpenFiles, checkReachable, readOrigin } from "./preflight.ts";
import { clearLiveLine, say, showProgress } from "./progress.ts";
import { reportOf } from "./report.ts";
import { runTest } from "./run.ts";
import { summarise, type Summary } from "./summary.ts";
import { summaryLines } from "./format.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** `serverVariables` name the user's server settings, which a local server must not get. */
export async function load(
  urls: string[],
  options: LoadOptions,
  serverVariables: string[],
): Promise<void> {
  let plan = makePlan(urls.map(readOrigin), options);
  checkOpenFiles(plan, urls.length === 0);
  if (options.report !== undefined) await checkWritable(options.report);
  await Promise.all(plan.urls.map(checkReachable));

  // The handlers are never removed: under npm one Ctrl-C arrives twice, and the second would kill
  // us.
  const interruption = new AbortController();
  for (const name of STOP_SIGNALS) process.on(name, () => interruption.abort());

  let server: LocalServer | null = null;
  try {
    if (urls.length === 0) {
      server = await startLocalServer(serverVariables);
      plan = { ...plan, urls: [server.url], loadToken: server.loadToken };
    }
    const metrics = await runTest(plan, showProgress(plan), interruption.signal);
    clearLiveLine();
    await publish(summarise(plan, metrics, options, interruption.signal.aborted), options);
  } finally {
    clearLiveLine();
    await server?.stop();
  }
}

async function publish(summary: Summary, { json, report }: LoadOptions): Promise<void> {
  const lines = json ? [JSON.stringify(summary)] : summaryLines(summary).map(plainText);
  process.stdout.write(`${lines.join("\n")}\n`);
  for (const { message } of summary.warnings) say(`Warning: ${message}`);
  if (report !== undefined) await writeFile(report, reportOf(summary)).catch(cannotWrite);
  if (summary.failures.length > 0) throw new Failure(`Failed. ${summary.failures.join(" ")}`);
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
