/** Sends notices by Web Push. Each message is a job, in a queue that a slow service cannot hold games in. */
import { hash } from "node:crypto";
import type { Logger } from "pino";
import { generateRequestDetails, generateVAPIDKeys, type VapidKeys } from "web-push";
import type { Notice } from "../../shared/protocol/notices.ts";
import type { Database } from "../database/database.ts";
import { sharedSetting } from "../database/shared-settings.ts";
import { insertJob, Jobs, type Job } from "../jobs/jobs.ts";
import type { Metrics } from "../ops/metrics.ts";
import type { Settings } from "../ops/settings.ts";
import {
  isAllowedEndpoint,
  subscriptionIdsOf,
  unsubscribe,
  type Subscription,
} from "./push-subscriptions.ts";

const PUSH_JOB = "push";
/** Shorter than a job's lease. */
const SEND_TIMEOUT_MS = 5000;
const RETRY_FOR_MS = 3600_000;
const MIN_RETRY_MS = 1000;
/** How long a push service keeps a message for a device that is off. */
const TTL_SECONDS = 24 * 3600;

interface Reporting {
  logger: Logger;
  metrics: Metrics;
}

type Message = [subscription: string, player: string, notice: Notice];

export class PushSender {
  /** What a browser subscribes with. */
  readonly publicKey: string;
  readonly #vapid: VapidKeys & { subject: string };
  readonly #database: Database;
  readonly #reporting: Reporting;
  readonly #pushServices: string[];
  readonly #jobs: Jobs;

  /** The first node to start makes the keys. */
  static async open(
    database: Database,
    settings: Settings,
    reporting: Reporting,
  ): Promise<PushSender> {
    const make = (): string => JSON.stringify(generateVAPIDKeys());
    const keys = JSON.parse(await sharedSetting(database, "push keys", make)) as VapidKeys;
    return new PushSender(database, settings, reporting, keys);
  }

  private constructor(
    database: Database,
    settings: Settings,
    reporting: Reporting,
    keys: VapidKeys,
  ) {
    const { publicUrl, pushServices } = settings;
    // Apple refuses a subject that is not a public address.
    const subject = publicUrl?.startsWith("https:") ? publicUrl : "https://battleship.invalid";
    this.publicKey = keys.publicKey;
    this.#vapid = { ...keys, subject };
    this.#database = database;
    this.#reporting = reporting;
    this.#pushServices = pushServices;
    this.#jobs = new Jobs(database, reporting.logger, reporting.metrics);
    this.#jobs.handle(PUSH_JOB, (job) => this.#send(job));
  }

  /** Call `wake` once the transaction has ended. */
  async enqueue(transaction: Database, player: string, notice: Notice): Promise<void> {
    for (const id of await subscriptionIdsOf(transaction, player)) {
      const key = JSON.stringify([id, player, notice] satisfies Message);
      await insertJob(transaction, { kind: PUSH_JOB, key, dueAt: Date.now() });
    }
  }

  wake(): void {
    this.#jobs.wake();
  }

  close(): Promise<void> {
    return this.#jobs.close();
  }

  async #send({ key, createdAt }: Job): Promise<number | null> {
    const [id, player, notice] = JSON.parse(key) as Message;
    const row = await this.#database
      .selectFrom("pushSubscriptions")
      .select("subscription")
      .where((eb) => eb.and({ id, player }))
      .executeTakeFirst();
    const subscription = row && (JSON.parse(row.subscription) as Subscription);
    if (!subscription || !isAllowedEndpoint(subscription.endpoint, this.#pushServices)) return null;

    const response = await this.#post(subscription, notice);
    const status = response?.status ?? 503;
    const { logger, metrics } = this.#reporting;
    const hasExpired = status === 404 || status === 410;
    if (hasExpired) await unsubscribe(this.#database, subscription.endpoint);
    else if (status === 429 || status >= 500) {
      const now = Date.now();
      const waitMs = Math.max(retryAfterMsOf(response), now - createdAt, MIN_RETRY_MS);
      if (now + waitMs < createdAt + RETRY_FOR_MS) {
        metrics.pushed("retried");
        return now + waitMs;
      }
    } else if (status >= 300) {
      const service = new URL(subscription.endpoint).host;
      logger.warn({ service, status }, "A push service refused a notification.");
    }
    metrics.pushed(hasExpired ? "expired" : status < 300 ? "sent" : "failed");
    return null;
  }

  /** Null if no answer came. A redirect is not followed: it could lead anywhere. */
  async #post(subscription: Subscription, notice: Notice): Promise<Response | null> {
    const { endpoint, headers, body } = generateRequestDetails(
      subscription,
      JSON.stringify(notice),
      {
        vapidDetails: this.#vapid,
        TTL: TTL_SECONDS,
        // A room's later message replaces one that is still waiting. The service learns no code.
        topic: hash("sha256", subscription.keys.auth + notice.room, "hex").slice(0, 32),
      },
    );
    try {
      const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
      const request = { method: "POST", headers, body: new Uint8Array(body), signal };
      const response = await fetch(endpoint, { ...request, redirect: "manual" });
      await response.body?.cancel();
      return response;
    } catch {
      return null;
    }
  }
}

/** The header holds seconds or a date. */
function retryAfterMsOf(response: Response | null): number {
  const header = response?.headers.get("retry-after") ?? "";
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}
