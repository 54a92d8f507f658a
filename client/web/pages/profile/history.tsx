/** A player's archived games, a page at a time, and the download of them all. */
import "./history.css";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { HistoryPage } from "../../../../shared/protocol/history.ts";
import { Problem } from "../../components/notices.tsx";
import { saveJson } from "../../components/save-json.ts";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { readJson } from "../../state/use-json.ts";
import { Empty } from "../../ui/empty.tsx";
import { Icon } from "../../ui/icon.tsx";
import { GameRow } from "./game-row.tsx";

export function History({ name, isOwner }: { name: string; isOwner: boolean }): VNode {
  const [pages, setPages] = useState<HistoryPage[]>([]);
  const [loading, exporting] = [useAction(), useAction()];
  const list = useRef<HTMLOListElement>(null);
  const games = pages.flatMap((page) => page.games);
  const last = pages.at(-1);

  async function loadPage(): Promise<void> {
    const path = `/players/${encodeURIComponent(name)}/games?after=${last?.next ?? ""}`;
    setPages([...pages, await readJson<HistoryPage>(path)]);
  }

  useEffect(() => loading.run(loadPage), []);
  // The keyboard carries on at the first of the new games, and not below them.
  useLayoutEffect(() => {
    if (!last || pages.length === 1) return;
    const row = list.current?.children[games.length - last.games.length];
    row?.querySelector("a")?.focus({ preventScroll: true });
  }, [last]);

  return (
    <section class="card history" aria-label={t("history.title")}>
      <header>
        <h2>{t("history.title")}</h2>
        {isOwner && games.length > 0 && (
          <button
            class="quiet"
            aria-disabled={exporting.busy}
            onClick={() =>
              exporting.run(async () => saveJson("export", await readJson("/me/export")))
            }
          >
            <Icon name={exporting.busy ? "clock" : "download"} />
            {t("history.export")}
          </button>
        )}
      </header>
      <Problem text={exporting.problem} />
      {!last && !loading.problem && <Empty icon="clock">{t("common.loading")}</Empty>}
      {last && games.length === 0 && (
        <Empty title={t("history.none", { isOwner })}>
          {isOwner ? <a href="/">{t("history.play")}</a> : t("history.listedOnly")}
        </Empty>
      )}
      {games.length > 0 && (
        <ol ref={list}>
          {games.map((game) => (
            <GameRow key={`${game.room}.${game.endedAt}`} game={game} isOwner={isOwner} />
          ))}
        </ol>
      )}
      <Problem text={loading.problem} />
      {(last?.next ?? loading.problem) && (
        <button aria-disabled={loading.busy} onClick={() => loading.run(loadPage)}>
          {loading.problem ? t("common.tryAgain") : t("history.older")}
        </button>
      )}
      {!isOwner && games.length > 0 && <p class="profile-note">{t("history.listedOnly")}</p>}
    </section>
  );
}
