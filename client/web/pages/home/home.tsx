/** The home page: starts and lists games. */
import "./home.css";
import "../../components/start-refusals.ts";
import "./game-list.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import { NameField } from "../../components/name-field.tsx";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { account, hasAccounts, hasLobby } from "../../state/account.ts";
import { hasLocalGames } from "../../state/local-games.ts";
import { identified, seats } from "../../state/session.ts";
import { isOver } from "../../state/summary.ts";
import { Icon } from "../../ui/icon.tsx";
import { CodeForm } from "./code-form.tsx";
import { Computer } from "./computer.tsx";
import type { Friends } from "./friends.tsx";
import { Illustration } from "./illustration.tsx";
import { EmptyList, PublicLists } from "./lists.tsx";
import { NewDuel, NewHunt } from "./new-room.tsx";
import { QuickMatch } from "./quick-match.tsx";
import { isUnreachable } from "./reachability.ts";
import type { YourGames } from "./your-games.tsx";

const SEATS_EVERY_MS = 5000;

const loadYourGames = (): Promise<typeof YourGames> =>
  import("./your-games.tsx").then((module) => module.YourGames);

const loadFriends = (): Promise<typeof Friends> =>
  import("./friends.tsx").then((module) => module.Friends);

export function Home(): VNode {
  const [hasGames, setHasGames] = useState(holdsGames);
  // Another tab may take the first.
  useEffect(() => {
    const check = (): void => setHasGames(holdsGames());
    const timer = setInterval(check, SEATS_EVERY_MS);
    // The server's cookie may bring some back.
    void identified.then(check);
    return () => clearInterval(timer);
  }, []);
  const list = useImport(hasGames || account.value ? loadYourGames : null);
  // Once under the main buttons the list stays there, so that the page moves at most once.
  const [leads, setLeads] = useState(hasUnfinishedGames);
  // Settled at once, because a change would move the main buttons.
  const [isCompact] = useState(leads);
  const yourGames =
    list.state === "ready" ? (
      <list.value onDue={() => setLeads(true)} />
    ) : (
      <EmptyList title={t("games.title")} state={list.state}>
        {t("games.none")}
      </EmptyList>
    );
  const { query } = useLocation();
  const [wasLinked] = useState(Boolean(query.challenge));
  const friends = useImport(account.value || wasLinked ? loadFriends : null);

  return (
    <div class="home">
      <section class="hero" data-compact={isCompact}>
        <Illustration />
        <div class="hero-words">
          <h1>{rich("home.title")}</h1>
          <p class="muted">
            {t("home.lead", { hasLobby: hasLobby.value, isGuest: !account.value })}
          </p>
        </div>
      </section>
      <div class="start-cards">
        <Computer />
        <NewDuel />
        {hasLobby.value && <QuickMatch />}
      </div>
      <p class="home-unreachable" role="status">
        {isUnreachable.value && t("home.unreachable")}
      </p>
      {leads && yourGames}
      <div class="home-bar">
        <div class="home-links">
          <a class="button" href="/rules">
            {t("home.howToPlay")}
          </a>
          <a class="button" href="/local">
            {t("home.oneDevice")}
          </a>
        </div>
        <div class="home-fields">
          <NameField />
          <CodeForm />
        </div>
      </div>
      <div class="home-row">
        <NewHunt />
        {hasAccounts.value && <Tournaments />}
      </div>
      <div class="home-row">
        {!leads && yourGames}
        {friends.state === "ready" && <friends.value />}
        {hasLobby.value && <PublicLists />}
      </div>
      <a class="home-privacy" href="/privacy">
        {t("privacy.title")}
      </a>
    </div>
  );
}

function Tournaments(): VNode {
  return (
    <section class="card other-game">
      <h2>
        <Icon name="flag" />
        {t("home.tournamentsTitle")}
      </h2>
      <p class="muted">
        {isUnreachable.value ? t("home.needsConnection") : t("home.tournamentsText")}
      </p>
      <div class="row">
        <a
          class="button"
          role="link"
          href={isUnreachable.value ? undefined : "/tournaments"}
          aria-disabled={isUnreachable.value}
        >
          {t("home.tournaments")}
        </a>
      </div>
    </section>
  );
}

function holdsGames(): boolean {
  return seats.all().length > 0 || hasLocalGames();
}

function hasUnfinishedGames(): boolean {
  return seats.all().some(({ game }) => game && !isOver(game));
}
