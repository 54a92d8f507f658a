/** `rooms`: prints a server's public list, with the command that joins or watches each room. */
import type { Listing } from "../../../shared/protocol/listing.ts";
import { SEATS } from "../../../shared/game/seat.ts";
import { watchPath } from "../../../shared/protocol/room-link.ts";
import { isFull } from "../../../shared/summary/players.ts";
import { paint } from "../colour.ts";
import { Failure } from "../failure.ts";
import { plainText } from "../plain-text.ts";
import { lookUp, playCommand, readAddress } from "./address.ts";
import { describeClock } from "./clock.ts";
import { describeRules, nameOf } from "./wording.ts";

const MAX_ROOMS = 20;

export async function listRooms(url: string | undefined): Promise<void> {
  const { origin } = readAddress(url);
  const page = await lookUp(origin).listings(MAX_ROOMS);
  if (!page.ok) throw new Failure(`Cannot list the rooms of ${origin}. ${page.error.message}`);
  const { rooms, next } = page.value;
  const entries = rooms.map((listing) => describeListing(origin, listing));
  if (rooms.length === 0) entries.push('No room is listed. "battleship play --listed" opens one.');
  if (next !== null) entries.push(`Only the newest ${MAX_ROOMS} rooms are shown.`);
  process.stdout.write(`${entries.join("\n\n")}\n`);
}

function describeListing(origin: string, listing: Listing): string {
  const { room, rules, seats } = listing;
  const names = SEATS.filter((seat) => seats[seat]).map((seat) => nameOf(listing, seat));
  const [title, ...rest] = isFull(listing)
    ? [names.join(" against "), `battleship watch ${origin}${watchPath(room)}`]
    : [`${names.join("")} wants an opponent`, ...describeClock(rules), playCommand(origin, room)];
  const lines = [`Rules: ${describeRules(rules)}`, ...rest].map(plainText);
  return [
    paint("bold", plainText(`${room}: ${title}${listing.rated ? ", rated" : ""}`)),
    ...lines,
  ].join("\n  ");
}
