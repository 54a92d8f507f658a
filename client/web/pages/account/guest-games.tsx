/** Offers an account the games that this browser played as a guest. They may be somebody else's. */
import type { VNode } from "preact";
import { useAction } from "../../components/use-action.ts";
import { formatList, isolate, t } from "../../i18n/format.ts";
import { playerName } from "../../i18n/names.ts";
import { adoptableSeats, adoptGuestSeats } from "../../state/adopt-seats.ts";
import { seats } from "../../state/session.ts";
import { storedPlayer } from "../../state/summary.ts";
import { Card, nextPath, Redirect } from "./frame.tsx";
import { useState } from "preact/hooks";

const OPPONENTS_NAMED = 3;

export function GuestGamesOffer({ onDone }: { onDone: () => void }): VNode {
  const adopting = useAction();
  const [count] = useState(adoptableSeats().length);
  const opponents = seats.all().flatMap(({ game }) => {
    return typeof game?.opponent === "string" ? playerName(storedPlayer(game.opponent)) : [];
  });
  const named = [...new Set(opponents)].slice(0, OPPONENTS_NAMED).map(isolate);
  return (
    <>
      <p>{t("guestGames.text", { count })}</p>
      {named.length > 0 && (
        <p class="hint">{t("guestGames.opponents", { names: formatList(named, "conjunction") })}</p>
      )}
      <button
        class="primary"
        aria-busy={adopting.busy}
        onClick={() => adopting.run(() => adoptGuestSeats().then(onDone))}
      >
        {t("guestGames.add", { count })}
      </button>
    </>
  );
}

/** The last step of signing in, which leads back to where the player was. */
export function AfterSignIn(): VNode {
  const [isDone, setDone] = useState(adoptableSeats().length === 0);
  if (isDone) return <Redirect to={nextPath()} />;
  return (
    <Card title={t("guestGames.question")}>
      <GuestGamesOffer onDone={() => setDone(true)} />
      <button onClick={() => setDone(true)}>{t("guestGames.leave")}</button>
    </Card>
  );
}
