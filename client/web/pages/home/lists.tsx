/** What stands for the home page's lists until their code is there, and while the server is away. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import { Empty } from "../../ui/empty.tsx";
import type * as Rooms from "./public-rooms.tsx";
import { isUnreachable } from "./reachability.ts";

/** The lists are far down the page, so the rest of it has the network first. */
const LOAD_AFTER_MS = 600;

const loadRooms = (): Promise<typeof Rooms> => import("./public-rooms.tsx");

export function PublicLists(): VNode {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), LOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  const rooms = useImport(isDue && !isUnreachable.value ? loadRooms : null);
  if (rooms.state === "ready") return <rooms.value.PublicRooms />;
  return (
    <>
      {[t("list.open"), t("list.live")].map((title) => (
        <EmptyList key={title} title={title} state={rooms.state}>
          {isUnreachable.value ? t("home.needsConnection") : t("common.loading")}
        </EmptyList>
      ))}
    </>
  );
}

interface EmptyListProps {
  title: string;
  state: "idle" | "loading" | "failed";
  /** What to say while the list's code is not asked for. */
  children: string;
}

export function EmptyList({ title, state, children }: EmptyListProps): VNode {
  return (
    <section class="card game-list" aria-label={title}>
      <h2>{title}</h2>
      {state === "idle" && <Empty icon="anchor">{children}</Empty>}
      {state === "loading" && <Empty icon="clock">{t("common.loading")}</Empty>}
      {state === "failed" && <Empty icon="warning">{t("app.loadFailedText")}</Empty>}
    </section>
  );
}
