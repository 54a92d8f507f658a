/** The home page: starts and lists games. */
import "./home.css";
import "../../components/start-refusals.ts";
import "./game-list.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { NameField } from "../../components/name-field.tsx";
import { useImport, type Import } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { account, hasAccounts, hasLobby } from "../../state/account.ts";
import { isDue } from "../../state/game-order.ts";
import { seats } from "../../state/session.ts";
import { isOver } from "../../state/summary.ts";
import { usePolling } from "../../state/use-polling.ts";
import { Empty } from "../../ui/empty.tsx";
import { CodeForm } from "./code-form.tsx";
import { Computer } from "./computer.tsx";
import type { Friends } from "./friends.tsx";
import { Illustration } from "./illustration.tsx";
import { NewDuel, NewHunt } from "./new-room.tsx";
import { PublicRooms } from "./public-rooms.tsx";
import { QuickMatch } from "./quick-match.tsx";
import type { YourGames } from "./your-games.tsx";

const SEATS_EVERY_MS = 5000;

const loadYourGames = (): Promise<typeof YourGames> =>
  import("./your-games.tsx").then((module) => module.YourGames);

const loadFriends = (): Promise<typeof Friends> =>
  import("./friends.tsx").then((module) => module.Friends);

export function Home(): VNode {
  const [hasSeats, setHasSeats] = useState(holdsSeats);
  // Another tab may take the first.
  usePolling(() => Promise.resolve().then(() => setHasSeats(holdsSeats())), SEATS_EVERY_MS);
  const list = useImport(hasSeats || account.value ? loadYourGames : null);
  // Once at the top the list stays there, so that the page moves at most once while it is read.
  const [leads, setLeads] = useState(leadsWithGames);
  const yourGames =
    list.state === "ready" ? (
      <list.value onDue={() => setLeads(true)} />
    ) : (
      <NoList state={list.state} />
    );
  const { query } = useLocation();
  const [wasLinked] = useState(Boolean(query.challenge));
  const friends = useImport(account.value || wasLinked ? loadFriends : null);

  return (
    <div class="home">
      {leads && yourGames}
      <section class="hero">
        <Illustration />
        <div class="hero-words">
          <h1>{rich("home.title")}</h1>
          <p class="muted">
            {t("home.lead", { hasLobby: hasLobby.value, isGuest: !account.value })}
          </p>
          <div class="hero-fields">
            <NameField />
            <CodeForm />
          </div>
        </div>
      </section>
      <Computer />
      <div class="home-row">
        <NewDuel />
        {hasLobby.value && <QuickMatch />}
        <NewHunt />
      </div>
      {hasAccounts.value && (
        <p class="home-tournaments">
          <a href="/tournaments">{t("home.tournaments")}</a>
        </p>
      )}
      <div class="home-row">
        {!leads && yourGames}
        {friends.state === "ready" && <friends.value />}
        {hasLobby.value && <PublicRooms />}
      </div>
      <a class="home-privacy" href="/privacy">
        {t("privacy.title")}
      </a>
    </div>
  );
}

/** A browser with no games does not load the list's code. */
function NoList({ state }: { state: Import<unknown>["state"] }): VNode {
  return (
    <section class="card game-list" aria-label={t("games.title")}>
      <h2>{t("games.title")}</h2>
      {state === "idle" && <Empty icon="anchor">{t("games.none")}</Empty>}
      {state === "loading" && <Empty icon="clock">{t("common.loading")}</Empty>}
      {state === "failed" && <Empty icon="warning">{t("app.loadFailedText")}</Empty>}
    </section>
  );
}

function holdsSeats(): boolean {
  return seats.all().length > 0;
}

/** On a phone any unfinished game is enough, since the list would be far below. */
function leadsWithGames(): boolean {
  const isOneColumn = matchMedia("(width < 40rem)").matches;
  return seats
    .all()
    .some(({ room, game }) => game && (isOneColumn ? !isOver(game) : isDue({ room, game })));
}
