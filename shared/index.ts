/** `battleship/game`: the rules, with no I/O, for Node and browsers. */
export { readFleetFile } from "./fleet-files/read.ts";
export { writeFleetFile } from "./fleet-files/write.ts";
export type { Cell } from "./game/cell.ts";
export { checkFleet } from "./game/fleet.ts";
export { randomFleet } from "./game/placement.ts";
export { verifyGame, type Verdict } from "./room/proof.ts";
export type { Random } from "./game/random.ts";
export { resolveRules } from "./game/resolve-rules.ts";
export type { Rules, RulesRequest } from "./game/rules.ts";
export { cellsOf, type Ship } from "./game/ship.ts";
export type { RoomEvent } from "./protocol/events.ts";
export type { Refusal, Result } from "./core/result.ts";
export type { View } from "./protocol/view.ts";
export { foldEvent } from "./room/fold.ts";
