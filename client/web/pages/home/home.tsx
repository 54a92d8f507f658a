/** The home page: starts and lists games. */
import "./home.css";
import "./game-list.css";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { NameField } from "../../components/name-field.tsx";
import { t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { CodeForm } from "./code-form.tsx";
import { Computer } from "./computer.tsx";
import { Illustration } from "./illustration.tsx";
import { NewDuel, NewHunt } from "./new-room.tsx";
import { PublicRooms } from "./public-rooms.tsx";
import { QuickMatch } from "./quick-match.tsx";
import { hasUnfinishedGames, YourGames } from "./your-games.tsx";

export function Home(): VNode {
  // Decided once, so that nothing moves while the page is being read.
  const [leadsWithGames] = useState(() => isOneColumn() && hasUnfinishedGames());
  return (
    <div class="home">
      <section class="hero">
        <Illustration />
        <div class="hero-words">
          <h1>{rich("home.title")}</h1>
          <p class="muted">{t("home.lead")}</p>
          <div class="hero-fields">
            <NameField />
            <CodeForm />
          </div>
        </div>
      </section>
      {leadsWithGames && <YourGames />}
      <Computer />
      <div class="home-row">
        <NewDuel />
        <QuickMatch />
        <NewHunt />
      </div>
      <div class="home-row">
        {!leadsWithGames && <YourGames />}
        <PublicRooms />
      </div>
    </div>
  );
}

function isOneColumn(): boolean {
  return matchMedia("(width < 40rem)").matches;
}
