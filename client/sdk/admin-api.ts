/** The moderators' routes. */
import type {
  AuditEntry,
  Report,
  Sanction,
  SearchResults,
  ServiceStatus,
  Target,
} from "../../shared/protocol/moderation.ts";
import { apiRequests, query, segment } from "./api-request.ts";

type Reasoned<Fields> = Fields & { reason: string };

/** A refusal is a `BattleshipError`, and no call is retried. With no `hours`, a sanction is for good. */
export interface AdminApi {
  status(): Promise<ServiceStatus>;
  search(text: string): Promise<SearchResults>;
  reports(status?: "open" | "resolved"): Promise<Report[]>;
  resolveReport(id: string, reason: string): Promise<void>;
  ban(fields: Reasoned<Target & { hours?: number }>): Promise<Sanction>;
  /** Of an `address`, or of a player's. A whole school may share it. */
  banAddress(fields: Reasoned<Target & { address?: string; hours: number }>): Promise<Sanction>;
  mute(fields: Reasoned<Target & { hours?: number }>): Promise<Sanction>;
  removeName(fields: Reasoned<Target>): Promise<Sanction>;
  voidGames(fields: Reasoned<Target>): Promise<Sanction>;
  close(fields: Reasoned<{ room: string } | { tournament: string }>): Promise<Sanction>;
  announce(fields: { text: string; minutes: number }): Promise<Sanction>;
  sanctions(): Promise<Sanction[]>;
  undo(sanction: string, reason: string): Promise<void>;
  /** Newest first. `after` is the `next` of the page before. */
  audit(after?: string): Promise<{ entries: AuditEntry[]; next: string | null }>;
}

/** Any path in `url` is ignored. Without a token, a page of that server is signed in by its cookie. */
export function adminApi(url: string, { token }: { token?: string } = {}): AdminApi {
  const request = apiRequests(new URL(url).origin, token);
  const imposing =
    (path: string) =>
    async (body: object): Promise<Sanction> =>
      (await request<{ sanction: Sanction }>(`/admin/${path}`, { method: "POST", body })).sanction;
  return {
    status: () => request("/admin/status"),
    search: (q) => request(`/admin/search${query({ q })}`),
    reports: async (status) =>
      (await request<{ reports: Report[] }>(`/admin/reports${query({ status })}`)).reports,
    async resolveReport(id, reason) {
      await request(`/admin/reports/${segment(id)}/resolution`, {
        method: "POST",
        body: { reason },
      });
    },
    ban: imposing("bans"),
    banAddress: imposing("address-bans"),
    mute: imposing("mutes"),
    removeName: imposing("name-removals"),
    voidGames: imposing("voidings"),
    close: imposing("closures"),
    announce: imposing("announcements"),
    sanctions: async () => (await request<{ sanctions: Sanction[] }>("/admin/sanctions")).sanctions,
    async undo(id, reason) {
      await request(`/admin/sanctions/${segment(id)}`, { method: "DELETE", body: { reason } });
    },
    audit: (after) => request(`/admin/audit${query({ after })}`),
  };
}
