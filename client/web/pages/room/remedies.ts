/** What a player can do about an opponent who is away. It is loaded when there is one. */
export { AbsenceNotice } from "../../features/playing/absence-notice.tsx";
export { Unseat } from "../../features/playing/unseat.tsx";
