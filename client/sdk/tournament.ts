/** A tournament that a client follows. It is apart from `Client`, so that a page loads it on demand. */
import type { CommandName, FieldsOf, Placement } from "../../shared/protocol/commands.ts";
import type { TournamentOptions, TournamentView } from "../../shared/protocol/tournament.ts";
import { connectionOf, heartbeats, type Client } from "./client.ts";
import type { Connection } from "./connection.ts";
import { Listeners } from "./listeners.ts";

/** It is followed again after each reconnection. A refused command throws a `BattleshipError`. */
export interface Tournament {
  readonly code: string;
  readonly view: TournamentView;
  /** Each `on…` returns a function that unsubscribes. */
  onView(listener: (view: TournamentView) => void): () => void;
  /** Waits for a game that it has not given before, and gives its room's code. Null at the end. */
  nextGame(): Promise<string | null>;
  /** Enters, or returns after `leave` or a missed game. */
  join(options?: { name?: string }): Promise<void>;
  leave(): Promise<void>;
  /** Becomes the host, by a key from `makeHostKey`. */
  takeOver(key: string): Promise<void>;
  /** Asks for the view again; for a page that wakes up. */
  refresh(): void;
  /** Stops following. An entrant stays entered. */
  close(): void;
  /** The rest are the host's. */
  place(placement: Placement): Promise<void>;
  start(): Promise<void>;
  end(): Promise<void>;
  remove(entrant: number): Promise<void>;
  setEntryOpen(open: boolean): Promise<void>;
  makeHostKey(): Promise<string>;
  /** Hosts the same event again. */
  again(): Promise<Tournament>;
}

type ViewCommand = Exclude<
  Extract<CommandName, `tournament:${string}`>,
  `tournament:${"create" | "unwatch" | "host-key"}`
>;

export async function hostTournament(
  client: Client,
  options: TournamentOptions,
): Promise<Tournament> {
  const connection = connectionOf(client);
  return follow(connection, (await connection.send("tournament:create", options)).tournament);
}

/** Follows without entering. Follow each tournament once on a client. */
export async function watchTournament(client: Client, code: string): Promise<Tournament> {
  const connection = connectionOf(client);
  const reply = await connection.send("tournament:watch", { tournament: code }, { isLarge: true });
  return follow(connection, reply.tournament);
}

function follow(connection: Connection, first: TournamentView): Tournament {
  const { code } = first;
  const [onView, onChange] = [new Listeners<[TournamentView]>(), new Listeners<[]>()];
  const given = new Set<string>();
  const closing = new AbortController();
  let view = first;
  /** `paired` may be up to a second ahead of the view. */
  let paired: string | null = null;

  function adopt(next: TournamentView): void {
    if (next.code !== code || next.revision < view.revision) return;
    view = next;
    updateHeartbeat();
    onView.call(view);
    onChange.call();
  }

  /** Between games, an entrant whose node hangs would miss `paired`, and so forfeit. */
  function updateHeartbeat(): void {
    const isNeeded =
      view.phase !== "ended" && view.you?.status === "active" && !closing.signal.aborted;
    heartbeats.get(connection)?.setNeeded(closing, isNeeded, view.phase === "running");
  }

  async function send<Name extends ViewCommand>(
    name: Name,
    fields?: Omit<FieldsOf<Name>, "tournament">,
  ): Promise<TournamentView> {
    const command = { tournament: code, ...fields } as FieldsOf<Name>;
    const options = {
      isLarge: true,
      signal: closing.signal,
      retryRateLimited: name === "tournament:watch",
    };
    const { tournament } = await connection.send(name, command, options);
    adopt(tournament);
    return tournament;
  }

  async function act<Name extends ViewCommand>(
    name: Name,
    fields?: Omit<FieldsOf<Name>, "tournament">,
  ): Promise<void> {
    await send(name, fields);
  }

  function stop(reason?: Error): void {
    closing.abort(reason);
    updateHeartbeat();
    for (const unsubscribe of subscriptions) unsubscribe();
    onChange.call();
  }

  const watch = (): void => void send("tournament:watch").catch(() => undefined);
  const subscriptions = [
    connection.onConnect.add(watch),
    connection.onClose.add(stop),
    connection.onRoomlessMessage.add((name, body) => {
      if (name === "tournament") adopt(body as TournamentView);
    }),
    connection.onMessage.add((name, body) => {
      if (name !== "paired" || !("tournament" in body) || body.tournament !== code) return;
      paired = body.room;
      onChange.call();
    }),
  ];

  updateHeartbeat();

  return {
    code,
    get view() {
      return view;
    },
    onView: (listener) => onView.add(listener),
    async nextGame() {
      for (;;) {
        closing.signal.throwIfAborted();
        if (view.phase === "ended") return null;
        const room = [paired, view.you?.playing].find((each) => each && !given.has(each));
        if (room) {
          given.add(room);
          return room;
        }
        await new Promise<void>((resolve) => {
          const unsubscribe = onChange.add(() => {
            unsubscribe();
            resolve();
          });
        });
      }
    },
    join: (options) => act("tournament:join", options),
    leave: () => act("tournament:leave"),
    takeOver: (key) => act("tournament:take-over", { key }),
    place: (placement) => act("tournament:place", placement),
    start: () => act("tournament:start"),
    end: () => act("tournament:end"),
    remove: (entrant) => act("tournament:remove", { entrant }),
    setEntryOpen: (open) => act("tournament:entry", { open }),
    makeHostKey: async () =>
      (await connection.send("tournament:host-key", { tournament: code })).key,
    again: async () => follow(connection, await send("tournament:again")),
    refresh: watch,
    close() {
      stop();
      // A new connection follows nothing.
      if (connection.isConnected) {
        connection.send("tournament:unwatch", { tournament: code }).catch(() => undefined);
      }
    },
  };
}
