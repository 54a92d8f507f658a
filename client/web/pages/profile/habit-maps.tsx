/** For a profile's owner: where they tend to hide their ships, and to fire first. */
import "./habit-maps.css";
import type { VNode } from "preact";
import type { Habits } from "../../../../shared/protocol/history.ts";
import { nameCell } from "../../board/cell-name.ts";
import { formatList, t } from "../../i18n/format.ts";
import { Empty } from "../../ui/empty.tsx";

const SIZE = 10;
const NAMED_CELLS = 3;

export function HabitMaps({ habits }: { habits: Habits }): VNode {
  const maps = (["hiding", "firstShots"] as const).filter((kind) => habits[kind].some(Boolean));
  return (
    <section class="card" aria-label={t("habits.title")}>
      <h2>{t("habits.title")}</h2>
      {maps.length === 0 ? (
        <Empty icon="eye">{t("habits.none")}</Empty>
      ) : (
        <>
          <div class="habit-maps">
            {maps.map((kind) => (
              <HabitMap key={kind} kind={kind} counts={habits[kind]} />
            ))}
          </div>
          <p class="profile-note">{t("habits.note")}</p>
        </>
      )}
    </section>
  );
}

function HabitMap({ kind, counts }: { kind: keyof Habits; counts: number[] }): VNode {
  const most = Math.max(...counts);
  const cells = counts.map((count, index) => {
    return { count, name: nameCell({ row: Math.floor(index / SIZE), col: index % SIZE }, SIZE) };
  });
  const favourites = cells
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, NAMED_CELLS)
    .map(({ name }) => name);
  return (
    <figure class="habit-map" data-kind={kind}>
      <div aria-hidden="true">
        {cells.map(({ name, count }) => (
          <span
            key={name}
            title={t("habits.cell", { name, count })}
            style={{ "--share": `${(100 * count) / most}%` }}
          />
        ))}
      </div>
      <figcaption>
        <h3>{t("habits.map", { kind })}</h3>
        <p class="profile-note">
          {t("habits.favourites", { cells: formatList(favourites, "conjunction") })}
        </p>
      </figcaption>
    </figure>
  );
}
