/** Follows a tournament as a stranger, on a connection of its own, whoever the browser belongs to. */
import { useEffect, useState } from "preact/hooks";
import type { TournamentView } from "../../../../shared/protocol/tournament.ts";
import { connect, type Client } from "../../../sdk/index.ts";
import { watchTournament } from "../../../sdk/tournament.ts";

export interface Broadcast {
  client: Client;
  view: TournamentView;
  /** The server's time. */
  now: () => number;
}

type Following =
  { state: "opening" } | ({ state: "open" } & Broadcast) | { state: "failed"; error: unknown };

export function useBroadcast(code: string): { following: Following; isOffline: boolean } {
  const [following, setFollowing] = useState<Following>({ state: "opening" });
  const [isOffline, setOffline] = useState(false);

  useEffect(() => {
    // With no secret at all, the cookie would sign the connection in.
    const client = connect(location.origin, { secret: "", waitOnRateLimit: true });
    const closing = new AbortController();
    const { signal } = closing;
    function show(view: TournamentView): void {
      const offsetMs = view.now - performance.now();
      setFollowing({ state: "open", client, view, now: () => performance.now() + offsetMs });
    }

    client.onStatus((status) => setOffline(status === "offline"));
    addEventListener("online", () => client.refresh(), { signal });
    document.addEventListener("visibilitychange", () => client.refresh(), { signal });
    watchTournament(client, code).then(
      (tournament) => {
        tournament.onView(show);
        show(tournament.view);
      },
      (error: unknown) => !signal.aborted && setFollowing({ state: "failed", error }),
    );
    return () => {
      closing.abort();
      client.close();
    };
  }, [code]);

  return { following, isOffline };
}
