/** What a moderator can do to a player or an address, and the undoing of any sanction. */
import ipaddr from "ipaddr.js";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { ADDRESS_WARNING, type Sanction, type Target } from "../../shared/protocol/moderation.ts";
import { isAccount } from "../../shared/room/player-id.ts";
import { networkOf } from "../limits/limits.ts";
import type { Principal } from "../rooms/principal.ts";
import { setRoomClosed } from "./closing.ts";
import type { Decision, ModerationContext, Records } from "./context.ts";
import { isModerator } from "./roles.ts";
import { impose, lift, noSuchSanction } from "./sanctions.ts";
import { findTarget, labelOf, type Subject } from "./subjects.ts";
import { restoreGames, voidGames } from "./voiding.ts";

export type PlayerSanction = "ban" | "mute" | "name-removal" | "voiding";

const HOUR_MS = 3600_000;

/** With no `hours` it is for good. */
export async function sanctionPlayer(
  records: Records,
  decision: Decision,
  { kind, subject, hours }: { kind: PlayerSanction; subject: Subject; hours?: number },
): Promise<Result<{ sanction: Sanction }>> {
  const { player } = subject;
  if (decision.moderator !== null && (await isModerator(records.database, player))) {
    const message = "That player is a moderator. The operator can take the role away.";
    return refuse("not-allowed", message, { cause: "is-moderator" });
  }
  if (kind === "voiding" && !isAccount(player)) {
    return refuse("not-allowed", "A guest has no rated games.");
  }
  const draft = {
    kind,
    subject: player,
    label: labelOf(subject),
    durationMs: hours && hours * HOUR_MS,
  };
  return impose(records, decision, draft, async (transaction) => {
    if (kind === "voiding") await voidGames(transaction, player);
  });
}

/** Of an address that is given, or else of a player's, which the moderator is not shown. */
export async function banAddress(
  context: ModerationContext,
  { decision, principal }: { decision: Decision; principal: Principal },
  { address: typed, hours, ...target }: Target & { address?: string; hours: number },
): Promise<Result<{ sanction: Sanction; warning: string }>> {
  const address =
    typed === undefined ? await addressOf(context, principal, target) : readAddress(typed, target);
  if (!address.ok) return address;
  const draft = { subject: address.value, label: "An address", durationMs: hours * HOUR_MS };
  const made = await impose(context, decision, { kind: "address-ban", ...draft });
  return made.ok ? accept({ ...made.value, warning: ADDRESS_WARNING }) : made;
}

export async function undoSanction(
  context: ModerationContext,
  decision: Decision,
  id: string,
): Promise<Result<object>> {
  const query = context.database.selectFrom("sanctions").select(["kind", "subject"]);
  const sanction = await query.where("id", "=", id).executeTakeFirst();
  if (!sanction) return noSuchSanction();
  if (sanction.kind === "room-closure") {
    const reopened = await setRoomClosed(context.rooms, context.database, sanction.subject, false);
    if (!reopened.ok && reopened.error.code !== "no-such-room") return reopened;
  }
  return lift(context, decision, sanction, async (transaction) => {
    if (sanction.kind === "voiding") await restoreGames(transaction, sanction.subject);
  });
}

async function addressOf(
  context: ModerationContext,
  principal: Principal,
  target: Target,
): Promise<Result<string>> {
  const subject = await findTarget(context, principal, target);
  if (!subject.ok) return subject;
  const address = await context.addresses.find(subject.value.player);
  if (address !== undefined) return accept(address);
  return refuse("not-found", "That player's address is no longer known.", {
    cause: "unknown-address",
  });
}

/** An IPv6 address stands for its /64. The library would also take "10.1" for an address. */
function readAddress(typed: string, target: Target): Result<string> {
  const isAddress = ipaddr.IPv4.isValidFourPartDecimal(typed) || ipaddr.IPv6.isValid(typed);
  const message = 'Give either a player, or an "address" such as 203.0.113.7.';
  return isAddress && Object.keys(target).length === 0
    ? accept(networkOf(typed))
    : refuse("bad-request", message, { field: "address" });
}
