/**
 * A client's connection, which times connecting, creating, joining and reconnecting. It is the SDK's
 * `Connection` and not its `Room`, which would repair lost events before they could be counted.
 */
import type { CommandName, FieldsOf, ReplyOf } from "../../../shared/protocol/commands.ts";
import { Connection } from "../../sdk/connection.ts";
import type { SendOptions } from "../../sdk/send-options.ts";
import { connectSocketIo, type ConnectOptions } from "../../sdk/transport.ts";
import type { Recorder, Timing } from "../recorder.ts";
import type { Place } from "./simulation.ts";
import { connectWebSocket } from "./websocket-transport.ts";

export type Identity = Pick<ConnectOptions, "secret" | "token">;

export class MeasuredConnection extends Connection {
  readonly #recorder: Recorder;
  /** Null once it has first connected. */
  #startedAt: number | null = performance.now();
  #lostAt: number | null = null;
  #wasDropped = false;
  #isOnline = false;

  constructor(place: Place, position: number, identity: Identity) {
    const { transport, loadToken } = place.plan;
    const connect = transport === "websocket" ? connectWebSocket : connectSocketIo;
    super(place.urlOf(position), { ...identity, loadToken, transports: [transport] }, connect);
    const recorder = (this.#recorder = place.recorder);
    recorder.outages.beginWait();
    this.onRetry.add((cause) => recorder.retry(cause));
    this.onReply.add((reply) => {
      if (reply.ok || reply.error.code !== "unavailable") recorder.outages.noteAnswer();
    });
    this.onConnect.add(() => {
      recorder.outages.noteAnswer();
      this.#isOnline = true;
      recorder.online++;
      this.#endFirstConnect();
    });
    this.onStatus.add((status) => {
      if (!this.#isOnline || (status !== "offline" && status !== "closed")) return;
      this.#isOnline = false;
      recorder.online--;
      if (status === "offline") this.#lostAt ??= performance.now();
    });
    // What never happened counts with its wait so far, a lower bound.
    this.onClose.add(() => {
      this.#endFirstConnect();
      this.#endAbsence();
    });
  }

  /** Retries until the command is answered. With `timing`, that is timed from when there is a connection. */
  async command<Name extends CommandName>(
    name: Name,
    fields: FieldsOf<Name>,
    { timing, ...options }: SendOptions<Name> & { timing?: Timing } = {},
  ): Promise<ReplyOf<Name>> {
    const recorder = this.#recorder;
    let sentAt: number | null = null;
    const onSend = timing && ((): void => void (sentAt ??= performance.now()));
    recorder.outages.beginWait();
    try {
      return await this.send(name, fields, { ...options, onSend, retryRateLimited: true });
    } finally {
      recorder.outages.endWait();
      if (timing) recorder.recordLatency(timing, sentAt);
    }
  }

  /** As `--drop` asks, which is no outage. */
  dropOnPurpose(): void {
    this.#wasDropped ||= this.#lostAt === null && this.#isOnline;
    this.drop();
  }

  /** Call it whenever the client follows all of its rooms. */
  noteBackInRooms(): void {
    if (this.#lostAt === null || !this.#isOnline) return;
    this.#recorder.counts.reconnects++;
    this.#endAbsence();
  }

  #endFirstConnect(): void {
    if (this.#startedAt === null) return;
    this.#recorder.recordLatency("connect", this.#startedAt);
    this.#recorder.outages.endWait();
    this.#startedAt = null;
  }

  #endAbsence(): void {
    if (this.#lostAt === null) return;
    this.#recorder.recordLatency("reconnect", this.#lostAt);
    if (!this.#wasDropped) this.#recorder.outages.noteLostConnection(this.#lostAt);
    [this.#lostAt, this.#wasDropped] = [null, false];
  }
}
