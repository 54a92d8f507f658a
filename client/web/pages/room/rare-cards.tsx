/** The entry cards that an invited player does not see, each loaded when it is shown. */
import { onDemand } from "../../components/on-demand.tsx";

export const FullRoom = onDemand(async () => (await import("./full-room.tsx")).FullRoom);
export const SeatChoice = onDemand(async () => (await import("./seat-choice.tsx")).SeatChoice);
export const Unseated = onDemand(async () => (await import("./unseated.tsx")).Unseated);
export const PrivateLinkPrompt = onDemand(
  async () => (await import("./private-link-prompt.tsx")).PrivateLinkPrompt,
);
