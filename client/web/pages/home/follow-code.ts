/** Finds where a typed code or a pasted link leads. */
import { toAsciiForms } from "../../../../shared/core/ascii.ts";
import { readTournamentLink, tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import { pathOfLink, readRoomLink } from "../../../../shared/protocol/typed-link.ts";
import { offerSeat } from "../../state/tab.ts";

/** The path to go to, or null. A private link's seat is offered to this tab. */
export function followCode(entry: string): string | null {
  const text = toAsciiForms(entry);
  const tournament = readTournamentLink(text);
  if (tournament) return tournamentPath(tournament.code, tournament.hostKey);
  const link = readRoomLink(text);
  if (!link) return null;
  // A private link's secret never goes into the address.
  const { code, secret, isForSpectators } = link;
  if (secret !== null && !isForSpectators) offerSeat({ room: code, secret });
  return pathOfLink({ ...link, secret: null });
}
