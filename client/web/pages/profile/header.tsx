/** The top of a profile: the name, whether its player is online, and Challenge and Follow. */
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Profile } from "../../../../shared/protocol/history.ts";
import { Problem } from "../../components/notices.tsx";
import { PlayerName } from "../../components/player-name.tsx";
import { ReportText } from "../../components/report-text.tsx";
import { useAction } from "../../components/use-action.ts";
import { formatDate } from "../../i18n/dates.ts";
import { t } from "../../i18n/format.ts";
import { account } from "../../state/account.ts";
import { readJson } from "../../state/use-json.ts";
import { Icon } from "../../ui/icon.tsx";

export function ProfileHeader({ profile, isOwner }: { profile: Profile; isOwner: boolean }): VNode {
  const { name, bot, createdAt } = profile;
  const isOnline = profile.online || isOwner;
  const heading = useRef<HTMLHeadingElement>(null);
  // The link that led here has left the page, and has taken the focus with it.
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <div class="profile-header">
      <div>
        <h1 ref={heading} tabIndex={-1}>
          <PlayerName
            player={{ kind: "named", name, account: bot ? "bot" : "person" }}
            link="none"
          />
        </h1>
        <p class="row muted">
          <span class="profile-presence" data-online={isOnline}>
            {isOnline ? t("players.online") : t("players.offline")}
          </span>
          <span>{t("profile.joined", { date: formatDate(createdAt, "month") })}</span>
        </p>
      </div>
      {isOwner ? (
        <p class="muted profile-privacy">{t("profile.privacy")}</p>
      ) : (
        <Actions profile={profile} />
      )}
    </div>
  );
}

function Actions({ profile }: { profile: Profile }): VNode {
  const [isFollowed, setFollowed] = useState(profile.followed);
  const following = useAction();
  const name = encodeURIComponent(profile.name);

  async function toggle(): Promise<void> {
    const method = isFollowed ? "DELETE" : "PUT";
    await readJson(`/me/following/${name}`, { method });
    setFollowed(!isFollowed);
  }

  return (
    <div class="row profile-actions">
      <a href={`/?challenge=${name}`} class="button primary">
        <Icon name="swords" />
        {t("profile.challenge")}
      </a>
      {account.value && (
        <button aria-busy={following.busy} onClick={() => following.run(toggle)}>
          <Icon name={isFollowed ? "minus" : "plus"} />
          {isFollowed ? t("profile.unfollow") : t("profile.follow")}
        </button>
      )}
      <ReportText of={{ name: profile.name }} />
      <Problem text={following.problem} />
    </div>
  );
}
