/** The fairness verdict, whose hashing and wording the result does not wait for. */
import type { VNode } from "preact";
import { Problem } from "../../components/notices.tsx";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import type { RoomProps } from "../../state/use-room.ts";
import type { Fairness } from "./fairness.tsx";

const load = async (): Promise<typeof Fairness> => (await import("./fairness.tsx")).Fairness;

export function LazyFairness(props: RoomProps): VNode {
  const fairness = useImport(load);
  if (fairness.state === "ready") return <fairness.value {...props} />;
  return <Problem text={fairness.state === "failed" ? t("app.loadFailedText") : null} />;
}
