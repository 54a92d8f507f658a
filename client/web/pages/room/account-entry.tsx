/** The link of a room that only an account can join: a challenge, or a rated game opened by a guest. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import { ChallengeAnswer } from "../../components/challenge-answer.tsx";
import { t } from "../../i18n/format.ts";
import { loadOpenGames, openGames } from "../../state/account-games.ts";
import { account, signInPath } from "../../state/account.ts";

interface AccountEntryProps {
  code: string;
  isChallenge: boolean;
  onEnter: () => void;
}

export function AccountEntry({ code, isChallenge, onEnter }: AccountEntryProps): VNode {
  const { route } = useLocation();
  const [isLoaded, setLoaded] = useState(false);
  useEffect(() => void loadOpenGames().then(() => setLoaded(true)), []);

  if (!account.value) {
    return (
      <>
        <p class="muted">{isChallenge ? t("challenge.keptSignIn") : t("rated.signIn")}</p>
        <a class="button primary" href={signInPath()}>
          {t("challenge.signIn")}
        </a>
      </>
    );
  }
  if (!isLoaded) return <p role="status">{t("common.loading")}</p>;
  // Without the list, the server's answer to Accept will say whose the challenge is.
  const games = openGames.value;
  if (Array.isArray(games) && !games.some(({ room }) => room === code)) {
    return <p class="muted">{t("refusal.not-allowed.seat-kept")}</p>;
  }
  return <ChallengeAnswer room={code} onAccepted={onEnter} onDeclined={() => route("/")} />;
}
