/**
 * A player's name, with what stands behind it. A guest can type a look-alike of any mark, but cannot
 * take one away, so it is the guest who is marked, outside the part that may be cut short.
 */
import "./player-name.css";
import type { VNode } from "preact";
import type { Seat } from "../../../shared/game/seat.ts";
import { playerIn, type Player, type Seating } from "../../../shared/summary/players.ts";
import { t } from "../i18n/format.ts";
import { playerName } from "../i18n/names.ts";
import { hasAccounts } from "../state/account.ts";

/** `none` is for a name inside another link, and `new-tab` for a page that should not be left. */
type Link = "here" | "new-tab" | "none";

export function profilePath(name: string): string {
  return `/u/${encodeURIComponent(name)}`;
}

export function PlayerName({ player, link = "here" }: { player: Player; link?: Link }): VNode {
  if (player.kind !== "named") return <bdi class="player-name">{playerName(player)}</bdi>;
  const { name, number, account, guest } = player;
  return (
    <span class="player-name">
      {account && link !== "none" ? (
        <a href={profilePath(name)} target={link === "new-tab" ? "_blank" : undefined} dir="auto">
          {name}
        </a>
      ) : (
        <bdi>{name}</bdi>
      )}
      {number && <span>{t("player.numbered", { name: "", number })}</span>}
      {(guest ?? account === "bot") && (
        <>
          {" "}
          <span class="player-tag" data-bot={!guest}>
            {guest ? t("player.guest") : t("player.bot")}
          </span>
        </>
      )}
    </span>
  );
}

/** Introduces a seat of a view or a listing, and so marks a guest on any server with accounts. */
export function SeatName({ room, seat, link }: { room: Seating; seat: Seat; link?: Link }): VNode {
  return <PlayerName player={playerIn(room, seat, hasAccounts.value)} link={link} />;
}

/** For a name that the server gave as an account's. */
export function AccountName({ name, bot }: { name: string; bot: boolean }): VNode {
  return <PlayerName player={{ kind: "named", name, account: bot ? "bot" : "person" }} />;
}
