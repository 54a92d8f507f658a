/** The moderators' console. It is built apart from the app, and is in English. */
import "../ui/styles/tokens.css";
import "../ui/styles/base.css";
import "../ui/styles/controls.css";
import "./admin.css";
import { signal } from "@preact/signals";
import { render, type VNode } from "preact";
import { ActionDialog } from "./action-dialog.tsx";
import { Overview } from "./overview.tsx";
import { Audit, Sanctions } from "./records.tsx";
import { Reports } from "./reports.tsx";
import { Search } from "./search.tsx";
import { hasLostAccess, lastDone } from "./server.ts";

const PAGES = {
  overview: ["Overview", Overview],
  reports: ["Reports", Reports],
  search: ["Search", Search],
  sanctions: ["In force", Sanctions],
  audit: ["Audit log", Audit],
} as const;

const readHash = (): keyof typeof PAGES => {
  const name = location.hash.slice(1).split("=")[0] ?? "";
  return Object.hasOwn(PAGES, name) ? (name as keyof typeof PAGES) : "overview";
};
const page = signal(readHash());
addEventListener("hashchange", () => {
  page.value = readHash();
  lastDone.value = "";
});

function Console(): VNode {
  const [title, Page] = PAGES[page.value];
  return (
    <>
      <header class="admin-header">
        <a href="/">Battleship</a>
        <nav aria-label="Moderation">
          {Object.entries(PAGES).map(([name, [label]]) => (
            <a key={name} href={`#${name}`} aria-current={name === page.value ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
      </header>
      {hasLostAccess.value ? (
        <main>
          <h1>You are not signed in as a moderator</h1>
        </main>
      ) : (
        <main>
          <h1>{title}</h1>
          <p class="admin-done" role="status">
            {lastDone.value}
          </p>
          <Page />
          <ActionDialog />
        </main>
      )}
    </>
  );
}

render(<Console />, document.body);
