/** Takes the place of the invitation's link in a room whose free seat is kept for one player. */
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { View } from "../../../sdk/index.ts";
import { isolate, t } from "../../i18n/format.ts";
import { loadOpenGames, openGames } from "../../state/account-games.ts";

export function SentChallenge({ view }: { view: View }): VNode {
  useEffect(() => void loadOpenGames(), []);
  const games = Array.isArray(openGames.value) ? openGames.value : [];
  const name = games.find(({ room }) => room === view.room)?.game.opponent;
  return (
    <section class="card invitation-link">
      <strong>
        {t("challenge.waiting", { isNamed: Boolean(name), name: isolate(name ?? "") })}
      </strong>
      <p class="muted">{t("challenge.waitingText")}</p>
    </section>
  );
}
