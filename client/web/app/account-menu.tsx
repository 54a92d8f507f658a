/** The account's name in the header, and its menu. */
import type { VNode } from "preact";
import { Problem } from "../components/notices.tsx";
import { profilePath } from "../components/player-name.tsx";
import { useAction } from "../components/use-action.ts";
import { t } from "../i18n/format.ts";
import { checkAccount, hasLobby, standing } from "../state/account.ts";
import { signOut } from "../state/sign-out.ts";

export function AccountMenu({ name }: { name: string }): VNode {
  const leaving = useAction();
  return (
    <>
      <button
        class="quiet account-entry"
        popovertarget="account-menu"
        onClick={() => void checkAccount()}
      >
        <bdi translate={false}>{name}</bdi>
      </button>
      <nav
        id="account-menu"
        popover="auto"
        aria-label={t("account.title")}
        onClick={({ target, currentTarget }) => {
          if ((target as Element).closest("a")) currentTarget.hidePopover();
        }}
      >
        <a href={profilePath(name)}>{t("account.profile")}</a>
        {hasLobby.value && <a href="/leaderboard">{t("account.leaderboard")}</a>}
        <a href="/account">{t("account.title")}</a>
        {standing.value.isModerator && (
          // The router leaves a link with a target to the browser.
          <a href="/admin" target="_top">
            {t("account.moderation")}
          </a>
        )}
        <button class="quiet" aria-busy={leaving.busy} onClick={() => leaving.run(signOut)}>
          {t("account.signOut")}
        </button>
        <Problem text={leaving.problem} />
      </nav>
    </>
  );
}
