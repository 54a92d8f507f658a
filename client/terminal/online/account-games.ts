/** An account's games and challenges, as entries of `games`, and `decline`. */
import { opponentOf, SEATS } from "../../../shared/game/seat.ts";
import { accountApi, type ArchivedGame, type View } from "../../sdk/index.ts";
import { plainText } from "../plain-text.ts";
import { declineCommand, playCommand, readAddress } from "./address.ts";
import { describeClock } from "./clock.ts";
import { usageError } from "./flags.ts";
import { describeProgress, entryOf, URGENCY, type GameEntry } from "./game-entry.ts";
import { describeRatingChange } from "./ratings.ts";
import { openSignIn } from "./sign-in.ts";
import { failureOf } from "./with-client.ts";
import { accountName, describeOutcome, describeRules, guestName, nameOf } from "./wording.ts";

const LATEST_RESULTS = 3;

export async function accountGamesOn(
  { origin, token }: { origin: string; token: string },
  identity: string,
): Promise<GameEntry[]> {
  const api = accountApi(origin, { token });

  function openEntry(view: View): GameEntry {
    const play = playCommand(origin, view.room, identity);
    if (view.you !== null) {
      const state = view.phase === "ended" ? describeOutcome(view) : describeProgress(view);
      return entryOf(view, [state, play]);
    }
    const challenger = nameOf(view, SEATS.find((seat) => view.seats[seat]) ?? 0);
    return {
      title: plainText(`${view.room}: ${view.rated ? "rated " : ""}challenge from ${challenger}`),
      lines: [
        `Rules: ${describeRules(view.rules)}`,
        ...describeClock(view.rules),
        `Accept: ${play}`,
        `Decline: ${declineCommand(origin, view.room, identity)}`,
      ],
      urgency: URGENCY.challenge,
      deadline: null,
    };
  }

  try {
    // In this order, a game that is archived meanwhile is in both lists, and not in neither.
    const [{ name }, open] = await Promise.all([api.me(), api.openGames()]);
    const { games } = await api.history(name, { limit: LATEST_RESULTS });
    const unarchived = open.filter(({ room }) => !games.some((game) => game.room === room));
    return [
      ...unarchived.map(openEntry),
      ...games.map((game) => archivedEntry(game, playCommand(origin, game.room, identity))),
    ];
  } catch (error) {
    throw failureOf(error, origin);
  }
}

function archivedEntry(game: ArchivedGame, command: string): GameEntry {
  const { room, rules, rated, seat, seats, winner } = game;
  const result = winner === null ? "No winner." : winner === seat ? "You won." : "You lost.";
  const change = seats[seat].rating;
  const rating = change ? ` Your rating: ${describeRatingChange(change)}.` : "";
  const kind = `${rated ? "rated " : ""}${rules.mode}`;
  return {
    title: plainText(`${room}: ${kind} against ${opponentIn(game)}, finished`),
    lines: [result + rating, command],
    urgency: URGENCY.ended,
    deadline: null,
  };
}

function opponentIn({ seat, seats }: ArchivedGame): string {
  const { name, account, bot } = seats[opponentOf(seat)];
  if (bot) return `the ${bot} computer`;
  if (name === null) return `Player ${opponentOf(seat) + 1}`;
  return account ? accountName(name, account) : guestName(name);
}

export async function decline(url: string, identity: string): Promise<void> {
  const { origin, code } = readAddress(url);
  if (code === null) throw usageError(`${url} names no room. Give a challenge's link or code.`);
  const { token } = await openSignIn(identity, origin);
  try {
    await accountApi(origin, { token }).declineChallenge(code);
  } catch (error) {
    throw failureOf(error, origin);
  }
  process.stdout.write("The challenge is declined.\n");
}
