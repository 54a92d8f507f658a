/** The server's routes for accounts, history and ratings. */
import type { DuelPreset } from "../../shared/game/rules.ts";
import type {
  Account,
  Credential,
  FollowedPlayer,
  GuestSeat,
} from "../../shared/protocol/accounts.ts";
import type {
  HistoryPage,
  LeaderboardEntry,
  Profile,
  RatingChange,
  RatingPoint,
} from "../../shared/protocol/history.ts";
import type { View } from "../../shared/protocol/view.ts";
import { apiRequests, query, segment } from "./api-request.ts";
import { requestJson, type RequestOptions } from "./http.ts";

/**
 * A refusal is a `BattleshipError`. No call is retried: after `unavailable` with the cause
 * `unreachable`, it may have acted.
 */
export interface AccountApi {
  /** The recovery code is given only here. `signIn` then gives a token. */
  signUp(fields: {
    name: string;
    password: string;
    bot?: boolean;
  }): Promise<{ account: Account; recoveryCode: string }>;
  /** Makes a token to keep in place of the password. `label` names it in the account's list. */
  signIn(fields: {
    name: string;
    password: string;
    label: string;
  }): Promise<{ account: Account; id: string; token: string }>;
  /** Revokes the token that this was made with. */
  signOut(): Promise<void>;
  me(): Promise<Account>;
  tokens(): Promise<Credential[]>;
  createToken(label: string): Promise<{ id: string; token: string }>;
  revokeToken(id: string): Promise<void>;
  /** Makes a guest's seats the account's, and gives the rooms in which that was possible. */
  adoptSeats(seats: GuestSeat[]): Promise<string[]>;
  /** Views without ships, shots or chat. One whose `you` is null is a challenge to `join` or decline. */
  openGames(): Promise<View[]>;
  declineChallenge(room: string): Promise<void>;
  profile(name: string): Promise<Profile>;
  /** Archived games, newest first. `after` is the `next` of the page before. */
  history(name: string, page?: { limit?: number; after?: string }): Promise<HistoryPage>;
  ratingHistory(name: string, preset: DuelPreset): Promise<RatingPoint[]>;
  /** By seat. It is `not-found` until the game is archived, a few seconds after its end. */
  ratingChanges(room: string): Promise<(RatingChange | null)[]>;
  leaderboard(
    preset: DuelPreset,
    options?: { limit?: number; bots?: boolean },
  ): Promise<LeaderboardEntry[]>;
  following(): Promise<FollowedPlayer[]>;
  follow(name: string): Promise<void>;
  unfollow(name: string): Promise<void>;
  /** Everything that is stored about the account. */
  exportData(): Promise<{ account: Account; profile: Profile; [part: string]: unknown }>;
  /** Erases the account for good. */
  erase(password: string): Promise<void>;
}

/** Any path in `url` is ignored. Without a token, a page of that server is signed in by its cookie. */
export function accountApi(url: string, { token }: { token?: string } = {}): AccountApi {
  const { origin } = new URL(url);
  const request = apiRequests(origin, token);

  const get = async <Value>(path: string, key: string, options?: RequestOptions): Promise<Value> =>
    (await request<Record<string, unknown>>(path, options))[key] as Value;

  const send = async (method: "PUT" | "DELETE", path: string, body?: object): Promise<void> => {
    await request(path, { method, body });
  };

  /** Calls a route that opens a session, lends its cookie, which Node does not keep, and ends it. */
  async function inSession<Reply, More>(
    path: string,
    body: object,
    use: (headers: Record<string, string>) => Promise<More>,
  ): Promise<Reply & More> {
    const headers: Record<string, string> = {};
    const onHeaders = (received: Headers): void => {
      headers.Cookie = received
        .getSetCookie()
        .map((line) => line.split(";")[0])
        .join("; ");
    };
    const reply = await request<Reply>(path, { method: "POST", body, headers: {}, onHeaders });
    try {
      return { ...reply, ...(await use(headers)) };
    } finally {
      // A failure here must not lose a recovery code or a token, and nobody holds the session.
      await requestJson(`${origin}/api/sessions/current`, { method: "DELETE", headers });
    }
  }

  return {
    signUp: (fields) =>
      inSession<{ account: Account; recoveryCode: string }, object>("/accounts", fields, () =>
        Promise.resolve({}),
      ),
    signIn: ({ label, ...fields }) =>
      inSession<{ account: Account }, { id: string; token: string }>(
        "/sessions",
        fields,
        (headers) => request("/tokens", { method: "POST", body: { label }, headers }),
      ),
    signOut: () => send("DELETE", "/sessions/current"),
    me: () => get("/me", "account"),
    tokens: () => get("/tokens", "tokens"),
    createToken: (label) => request("/tokens", { method: "POST", body: { label } }),
    revokeToken: async (id) => send("DELETE", `/tokens/${segment(id)}`),
    adoptSeats: (seats) => get("/me/seats", "rooms", { method: "POST", body: { seats } }),
    openGames: () => get("/me/games", "games"),
    declineChallenge: async (room) => send("DELETE", `/challenges/${segment(room)}`),
    profile: async (name) => request(`/players/${segment(name)}`),
    history: async (name, page) => request(`/players/${segment(name)}/games${query(page)}`),
    ratingHistory: async (name, preset) =>
      get(`/players/${segment(name)}/ratings/${segment(preset)}`, "points"),
    ratingChanges: async (room) => get(`/rooms/${segment(room)}/ratings`, "changes"),
    leaderboard: async (preset, options) =>
      get(`/leaderboards/${segment(preset)}${query(options)}`, "players"),
    following: () => get("/me/following", "players"),
    follow: async (name) => send("PUT", `/me/following/${segment(name)}`),
    unfollow: async (name) => send("DELETE", `/me/following/${segment(name)}`),
    exportData: () => request("/me/export"),
    erase: (password) => send("DELETE", "/me", { password }),
  };
}
