/** For an account: the players whom it follows, and a challenge to any player by name. */
import "./friends.css";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/core/limits.ts";
import type { FollowedPlayer } from "../../../../shared/protocol/accounts.ts";
import { requestJson } from "../../../sdk/http.ts";
import { Dialog } from "../../components/dialog.tsx";
import { PlayerName, profilePath } from "../../components/player-name.tsx";
import { isolate, t } from "../../i18n/format.ts";
import { account, signInPath } from "../../state/account.ts";
import { usePolling } from "../../state/use-polling.ts";
import { Empty } from "../../ui/empty.tsx";
import { DuelChoices } from "./new-room.tsx";
import { isUnreachable } from "./reachability.ts";
import { disabled } from "./start-card.tsx";
import { useNewRoom } from "./use-new-room.tsx";

const PAGE = 5;
const REFRESH_EVERY_MS = 15_000;

/** A guest gets only the answer to a link that names a player. */
export function Friends(): VNode {
  const { query, route } = useLocation();
  const [name, setName] = useState<string | null>(null);
  useEffect(() => {
    if (!query.challenge) return;
    setName(Array.from(query.challenge).slice(0, LIMITS.nameCharacters).join(""));
    // Or Back from the room would offer the same challenge again.
    route("/", true);
  }, [query.challenge]);

  return (
    <>
      {account.value && <FriendsCard onChallenge={setName} />}
      {name !== null && (
        <Dialog title={t("challenge.title", { name: isolate(name) })} onClose={() => setName(null)}>
          {account.value ? <ChallengeForm name={name} /> : <SignInFirst name={name} />}
        </Dialog>
      )}
    </>
  );
}

function FriendsCard({ onChallenge }: { onChallenge: (name: string) => void }): VNode {
  const followed = useSignal<FollowedPlayer[] | "loading" | "failed">("loading");
  const [count, setCount] = useState(PAGE);
  const [typed, setTyped] = useState("");
  usePolling(async () => {
    const read = await requestJson<{ players: FollowedPlayer[] }>("/api/me/following");
    followed.value = read.ok ? read.value.players : "failed";
  }, REFRESH_EVERY_MS);

  function submit(event: Event): void {
    event.preventDefault();
    onChallenge(typed.trim());
  }

  const players = Array.isArray(followed.value) ? followed.value : [];
  return (
    <section class="card game-list friends" aria-label={t("friends.title")}>
      <h2>{t("friends.title")}</h2>
      <form onSubmit={submit}>
        <input
          aria-label={t("friends.name")}
          placeholder={t("friends.name")}
          value={typed}
          required
          pattern=".*\S.*"
          maxLength={LIMITS.nameCharacters}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button aria-haspopup="dialog">{t("challenge.button")}</button>
      </form>
      {followed.value === "failed" && (
        <Empty icon="warning">
          {isUnreachable.value ? t("home.needsConnection") : t("list.failed")}
        </Empty>
      )}
      {Array.isArray(followed.value) && players.length === 0 && (
        <Empty icon="flag">{t("friends.none")}</Empty>
      )}
      {players.length > 0 && (
        <ul>
          {players.slice(0, count).map(({ name, bot, online }) => (
            <li key={name}>
              <a href={profilePath(name)}>
                <span>
                  <strong>
                    <PlayerName
                      player={{ kind: "named", name, account: bot ? "bot" : "person" }}
                      link="none"
                    />
                  </strong>
                  <small data-online={online}>
                    {online ? t("players.online") : t("players.offline")}
                  </small>
                </span>
              </a>
              <button
                aria-label={t("challenge.title", { name: isolate(name) })}
                aria-haspopup="dialog"
                onClick={() => onChallenge(name)}
              >
                {t("challenge.button")}
              </button>
            </li>
          ))}
        </ul>
      )}
      {players.length > count && (
        <button class="quiet" onClick={() => setCount(count + PAGE)}>
          {t("list.more")}
        </button>
      )}
    </section>
  );
}

function ChallengeForm({ name }: { name: string }): VNode {
  const newRoom = useNewRoom("classic", { challenge: name, mayBeRated: true });
  const send = newRoom.createButton(t("challenge.send"), 0, "primary");
  return (
    <div class="stack challenge-form">
      <DuelChoices {...newRoom} />
      <p class="muted">{newRoom.summary ?? t("newRoom.unplayable")}</p>
      {isUnreachable.value ? disabled(send) : send}
      {isUnreachable.value && <p class="muted">{t("home.needsConnection")}</p>}
      {newRoom.footer}
    </div>
  );
}

function SignInFirst({ name }: { name: string }): VNode {
  return (
    <>
      <p>{t("challenge.needsAccount")}</p>
      <a
        class="button primary"
        href={signInPath("sign-in", `/?challenge=${encodeURIComponent(name)}`)}
      >
        {t("challenge.signIn")}
      </a>
    </>
  );
}
