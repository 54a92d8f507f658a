/** The title and description of a shared link. */
import { isolateText } from "../../shared/core/bidi.ts";
import { presetOf, type Rules } from "../../shared/game/rules.ts";
import { bySeat } from "../../shared/game/seat.ts";
import type { TournamentView } from "../../shared/protocol/tournament.ts";
import type { View } from "../../shared/protocol/view.ts";
import { isFull, playerIn, type Player } from "../../shared/summary/players.ts";
import { lengthsAfloat } from "../../shared/summary/search-progress.ts";
import type { Translate } from "./messages.ts";

/** Plain text, with people's own words in it. */
export interface Wording {
  title: string;
  description: string;
  pictureText: string;
}

export function describeRoom(view: View, t: Translate): Wording {
  const { rules, phase, seats } = view;
  const [first, second] = bySeat((seat) => nameOf(playerIn(view, seat), t));
  const wording = (title: string, progress: string): Wording => ({
    title,
    description: [describeRules(rules, t), progress].join(t("language.sentenceSeparator")),
    pictureText: t("preview.roomPicture"),
  });
  if (isFull(view)) {
    const page = t("preview.players", { mode: rules.mode, first, second });
    return wording(t("app.pageTitle", { page }), describeProgress(view, t));
  }
  return phase === "ended"
    ? wording(t("app.name"), t("preview.calledOff"))
    : wording(t("preview.invitation", { name: seats[0] ? first : second }), t("preview.freeSeat"));
}

function describeProgress(view: View, t: Translate): string {
  const { rules, phase, seats, winner, reason } = view;
  if (phase === "placing") return t("preview.placing");
  if (phase === "firing") {
    const [first, second] = bySeat((seat) => lengthsAfloat(view, seat).length);
    return t("preview.firing", { mode: rules.mode, first, second });
  }
  if (winner === null) return t("preview.noWinner");
  return rules.mode === "hunt" && reason === "sunk"
    ? t("preview.sunk", { shots: seats[1]?.stats.fired ?? 0 })
    : t("preview.won", { name: nameOf(playerIn(view, winner), t) });
}

export function describeTournament(view: TournamentView, t: Translate): Wording {
  const { title, format, rules, phase, entryOpen, entrantCount } = view;
  const sentences = [
    t("preview.field", { format: t(`formatName.${format}`), count: entrantCount }),
    describeRules(rules, t),
    t("preview.tournament", { state: entryOpen ? "open" : phase === "ended" ? phase : "running" }),
  ];
  return {
    title: t("app.pageTitle", { page: isolate(title, t) }),
    description: sentences.join(t("language.sentenceSeparator")),
    pictureText: t("preview.tournamentPicture"),
  };
}

function describeRules(rules: Rules, t: Translate): string {
  const game = t(`preset.${presetOf(rules) ?? rules.mode}`);
  return t("preview.rules", { game, size: rules.size });
}

function nameOf(player: Player, t: Translate): string {
  if (player.kind === "computer") return t("player.computer", { level: player.level });
  if (player.kind === "unnamed") return t("player.unnamed", { number: player.number });
  const own = isolate(player.name, t);
  const name = player.number ? t("player.numbered", { name: own, number: player.number }) : own;
  if (player.guest) return t("player.guestNamed", { name });
  return player.account === "bot" ? t("player.botNamed", { name }) : name;
}

function isolate(text: string, t: Translate): string {
  return isolateText(text, t("language.direction") === "rtl");
}
