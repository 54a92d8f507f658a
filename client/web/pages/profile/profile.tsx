/** A player's profile. Its owner sees all of their games, and others only the listed ones. */
import "../../components/table.css";
import "./profile.css";
import type { VNode } from "preact";
import { useRoute } from "preact-iso";
import type { Profile } from "../../../../shared/protocol/history.ts";
import { ErrorPage, Loading } from "../../components/notices.tsx";
import { describeRefusal } from "../../components/refusals.ts";
import { useTitle } from "../../components/use-title.ts";
import { t } from "../../i18n/format.ts";
import { useJson } from "../../state/use-json.ts";
import { HabitMaps } from "./habit-maps.tsx";
import { ProfileHeader } from "./header.tsx";
import { History } from "./history.tsx";
import { Ratings } from "./ratings.tsx";
import { Opponents, Results } from "./results.tsx";

export function ProfilePage(): VNode {
  const { name = "" } = useRoute().params;
  const [answer, askAgain] = useJson<Profile>(`/players/${encodeURIComponent(name)}`);
  useTitle(answer?.ok ? answer.value.name : t("profile.title"));

  if (!answer) return <Loading text={t("common.loading")} />;
  if (answer.ok) return <Sections key={answer.value.name} profile={answer.value} />;
  const { code, details } = answer.error;
  if (details?.cause === "no-such-player" || code === "bad-request") {
    return <ErrorPage title={t("profile.unknown")} text={t("profile.unknownText")} />;
  }
  return (
    <ErrorPage title={t("profile.failed")} text={describeRefusal(answer.error)}>
      <button class="primary" onClick={askAgain}>
        {t("common.tryAgain")}
      </button>
    </ErrorPage>
  );
}

function Sections({ profile }: { profile: Profile }): VNode {
  const isOwner = profile.habits !== null;
  return (
    <div class="profile">
      <ProfileHeader profile={profile} isOwner={isOwner} />
      <Ratings profile={profile} />
      <div class="stack profile-side">
        <Results profile={profile} isOwner={isOwner} />
        <Opponents profile={profile} />
        {profile.habits && <HabitMaps habits={profile.habits} />}
      </div>
      <History name={profile.name} isOwner={isOwner} />
    </div>
  );
}
