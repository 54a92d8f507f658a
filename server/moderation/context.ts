/** What moderation's operations share, and who asks for them. */
import type { Database } from "../database/database.ts";
import type { AccountLimits } from "../limits/account-limits.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Safeguards } from "../safeguards/safeguards.ts";
import type { Tournaments } from "../tournaments/tournaments.ts";
import type { PlayerAddresses } from "./addresses.ts";
import type { NodeSurvey } from "./node-survey.ts";

/** All that the shell needs for an action on an account. */
export interface Records {
  database: Database;
  safeguards: Safeguards;
}

export interface ModerationContext extends Records {
  rooms: Rooms;
  tournaments: Tournaments;
  accountLimits: AccountLimits;
  survey: NodeSurvey;
  addresses: PlayerAddresses;
}

/** Who acts, and why. `moderator` is an account's id, or null for the shell. */
export interface Decision {
  moderator: string | null;
  reason: string;
}
