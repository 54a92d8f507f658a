/** The title and description of a shared link. They are in English, since a chat app asks for no language. */
import { presetOf, type Rules } from "../../shared/game/rules.ts";
import { bySeat } from "../../shared/game/seat.ts";
import type { Format, TournamentView } from "../../shared/protocol/tournament.ts";
import type { View } from "../../shared/protocol/view.ts";
import { isFull, playerIn, type Player } from "../../shared/summary/players.ts";
import { lengthsAfloat } from "../../shared/summary/search-progress.ts";

/** Plain text, with people's own words in it. */
export interface Wording {
  title: string;
  description: string;
}

const GAMES = { classic: "Classic duel", salvo: "Salvo", "sea-battle": "Sea Battle", hunt: "Hunt" };
const FORMATS: Record<Format, string> = {
  arena: "An arena",
  swiss: "A Swiss tournament",
  knockout: "A knockout",
  "round-robin": "A round robin",
  race: "A race",
};

export function describeRoom(view: View): Wording {
  const { rules, phase, seats, winner } = view;
  const names = bySeat((seat) => nameOf(playerIn(view, seat)));
  const game = describeRules(rules);
  if (!isFull(view)) {
    return phase === "ended"
      ? { title: "A game of Battleship", description: `${game} It was called off.` }
      : {
          title: `${names[seats[0] ? 0 : 1]} invites you to Battleship`,
          description: `${game} Open the link to take the free seat.`,
        };
  }
  const isHunt = rules.mode === "hunt";
  const title = isHunt ? `${names[1]} hunts ${names[0]}'s fleet` : names.join(" against ");
  const [first, second] = bySeat((seat) => lengthsAfloat(view, seat).length);
  const progress = {
    placing: "The ships are being placed.",
    firing: `Watch it live. Ships left: ${isHunt ? first : `${first} to ${second}`}.`,
    ended:
      winner === null
        ? "It ended with no winner."
        : isHunt && view.reason === "sunk"
          ? `Sunk in ${count(seats[1]?.stats.fired ?? 0, "shot")}.`
          : `${names[winner]} won.`,
  };
  return { title: `${title} · Battleship`, description: `${game} ${progress[phase]}` };
}

export function describeTournament(view: TournamentView): Wording {
  const { title, format, rules, phase, entryOpen, entrantCount } = view;
  const progress = entryOpen
    ? "Open the link to enter."
    : `Open the link ${phase === "ended" ? "for the results" : "to follow it"}.`;
  const field = `${FORMATS[format]} with ${count(entrantCount, "entrant")}.`;
  return {
    title: `${isolate(title)} · Battleship`,
    description: `${field} ${describeRules(rules)} ${progress}`,
  };
}

function describeRules(rules: Rules): string {
  const kind = presetOf(rules) ?? rules.mode;
  return `${kind === "duel" ? "Duel" : GAMES[kind]}, ${rules.size} by ${rules.size}.`;
}

function nameOf(player: Player): string {
  if (player.kind === "computer") return `Computer (${player.level})`;
  if (player.kind === "unnamed") return `Player ${player.number}`;
  const marks = [player.number, player.guest && "guest", player.account === "bot" && "bot"];
  return isolate(player.name) + marks.map((mark) => (mark ? ` (${mark})` : "")).join("");
}

/** Keeps a person's text from reordering the words around it. */
function isolate(text: string): string {
  const plain = text.replace(/\p{Bidi_Control}/gu, "");
  return /\P{ASCII}/u.test(plain) ? `\u2068${plain}\u2069` : plain;
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
