/** Finds what would spoil a test before it starts. */
import type { ServerInfo } from "../sdk/http.ts";
import { Failure, USAGE_STATUS } from "../terminal/failure.ts";
import { connectionsOf, type Plan } from "./plan.ts";

const REACH_TIMEOUT_MS = 5000;
/** The file descriptors that a server reserves for itself. The tester needs fewer. */
const SPARE_FILES = 200;

/** The tester cannot make a load this large, whatever the server could take. */
export class TesterLimit extends Failure {}

export function readOrigin(typed: string): string {
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  if (url && /^https?:$/.test(url.protocol)) return url.origin;
  throw new Failure(`${typed} is not an http or https address.`, { status: USAGE_STATUS });
}

export async function checkReachable(origin: string): Promise<void> {
  const signal = AbortSignal.timeout(REACH_TIMEOUT_MS);
  const response = await fetch(`${origin}/healthz`, { signal, redirect: "manual" }).catch(
    (error: unknown) => {
      const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
      const reason = signal.aborted ? "no answer" : (cause?.code ?? cause?.message ?? message);
      throw new Failure(`Cannot reach ${origin} (${reason}).`);
    },
  );
  await response.body?.cancel();
  if (response.ok) return;
  throw new Failure(`No Battleship server at ${origin}: /healthz answers ${response.status}.`);
}

/** Refuses a scenario that needs what the server does not offer. `info` is null if it would not say. */
export function checkOffered({ mix, tournament }: Plan, info: ServerInfo | null): void {
  const has = (kind: string): boolean => mix.some((entry) => entry.kind === kind);
  const needs = [
    [has("rated") && info?.accounts !== true, "rated games, and the server has no accounts"],
    [tournament && info?.accounts !== true, "a tournament, and the server has no database"],
    [has("quick-match") && info?.lobby === false, "quick matches, and the server's lobby is off"],
    [
      mix.some((entry) => "chat" in entry && entry.chat > 0) && info?.chat === false,
      "chat, and the server has none",
    ],
  ] as const;
  const unmet = needs.find(([isUnmet]) => isUnmet);
  if (unmet) throw new Failure(`The scenario has ${unmet[1]}.`);
}

/** Without the token, the test's players would be paired with real ones. */
export function checkQueueIsOwn({ mix, loadToken }: Plan): void {
  if (loadToken !== undefined || !mix.some(({ kind }) => kind === "quick-match")) return;
  throw new Failure("Quick matches need the server's --load-token.", { status: USAGE_STATUS });
}

/** A local server has the same limit, and holds the other end of every worker's connections. */
export function checkOpenFiles(plan: Plan, isLocal: boolean): void {
  interface Report {
    userLimits?: { open_files?: { soft: number | string } };
  }
  const limit = (process.report.getReport() as Report).userLimits?.open_files?.soft;
  const rooms = isLocal ? plan.rooms : Math.ceil(plan.rooms / plan.workers);
  // Long polling sends on one socket while it listens on another.
  const sockets = connectionsOf({ ...plan, rooms }) * (plan.transport === "polling" ? 2 : 1);
  const needed = sockets + SPARE_FILES;
  if (typeof limit !== "number" || limit >= needed) return;
  const otherwise = isLocal ? "fewer --rooms" : "more --workers";
  throw new TesterLimit(
    `The open-file limit of ${limit} is too low for this test. Raise it with "ulimit -n ${needed}", or use ${otherwise}.`,
  );
}
