/** Pages through a field that is too large for one view. The first page is the view's own. */
import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { PAGE_SIZE, type TournamentView } from "../../../../shared/protocol/tournament.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { readJson } from "../../state/use-json.ts";
import { Icon } from "../../ui/icon.tsx";

const REFRESH_MS = 5000;

interface Pages {
  page: TournamentView;
  pager: VNode | null;
}

export function usePages(view: TournamentView, list: "standings" | "games"): Pages {
  const [shown, setShown] = useState<{ index: number; page: TournamentView } | null>(null);
  const action = useAction();
  const total = list === "standings" ? view.entrantCount : view.gameCount;
  // The view's games are the running and the latest, so their pages begin with the first game.
  const firstOffset = list === "standings" ? view.standings.length : 0;
  const count = total > view[list].length ? 1 + Math.ceil((total - firstOffset) / PAGE_SIZE) : 1;
  const index = shown?.index ?? 0;

  function turnTo(wanted: number): void {
    if (wanted < 0 || wanted >= count) return;
    const path = `/tournaments/${view.code}?${list}=${firstOffset + (wanted - 1) * PAGE_SIZE}`;
    action.run(async () => {
      setShown(wanted === 0 ? null : { index: wanted, page: await readJson<TournamentView>(path) });
    });
  }

  const refresh = useRef<(() => void) | null>(null);
  refresh.current = () => {
    if (shown && shown.page.revision < view.revision) turnTo(index);
  };
  useEffect(() => {
    const timer = setInterval(() => refresh.current?.(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  if (count === 1) return { page: view, pager: null };
  const step = (by: number, icon: "previous" | "next", label: string): VNode => (
    <button
      aria-label={label}
      aria-disabled={index + by < 0 || index + by >= count}
      onClick={() => turnTo(index + by)}
    >
      <Icon name={icon} />
    </button>
  );
  return {
    page: shown?.page ?? view,
    pager: (
      <div class="row tournament-pager">
        {step(-1, "previous", t("pager.previous"))}
        <span role="status">{t("pager.page", { page: index + 1, count })}</span>
        {step(1, "next", t("pager.next"))}
        <Problem text={action.problem} />
      </div>
    ),
  };
}
