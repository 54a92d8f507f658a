/** The entry cards that an invited player does not see, each loaded when it is shown. */
import type { FunctionComponent } from "preact";
import { PendingCode } from "../../components/notices.tsx";
import { useImport } from "../../components/use-import.ts";

export const FullRoom = onDemand(async () => (await import("./full-room.tsx")).FullRoom);
export const SeatChoice = onDemand(async () => (await import("./seat-choice.tsx")).SeatChoice);
export const Unseated = onDemand(async () => (await import("./unseated.tsx")).Unseated);
export const PrivateLinkPrompt = onDemand(
  async () => (await import("./private-link-prompt.tsx")).PrivateLinkPrompt,
);

function onDemand<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  return function Card(props) {
    const card = useImport(load);
    return card.state === "ready" ? <card.value {...props} /> : <PendingCode state={card.state} />;
  };
}
