/** Uses every type, field and argument of release 1's `battleship/game`. */
import type * as Client from "battleship/client";
import {
  cellsOf,
  checkFleet,
  foldEvent,
  randomFleet,
  readFleetFile,
  resolveRules,
  verifyGame,
  writeFleetFile,
  type Cell,
  type Random,
  type Refusal,
  type Result,
  type RoomEvent,
  type Rules,
  type RulesRequest,
  type Ship,
  type Verdict,
  type View,
} from "battleship/game";
import { accepts, read, withOptionalFields } from "./shapes.ts";
import type * as Old from "./shapes.ts";

export function plainData(old: [Old.Cell, Old.Ship, Old.Rules], today: [Cell, Ship, Rules]) {
  accepts<[Cell, Ship, Rules]>(old);
  read<[Old.Cell, Old.Ship, Old.Rules]>(today);
}

export function results(result: Result<number>, code: Old.ErrorCode, details: Old.Details) {
  accepts<Refusal>({ code, message: "" }, { code, message: "", details });
  accepts<Result<number>>({ ok: true, value: 1 }, { ok: false, error: { code, message: "" } });
  if (result.ok) return read<number>(result.value);
  read<Refusal>(result.error);
  read<{ code: string; message: string }>(result.error);
  read<Old.Details>(withOptionalFields(result.error.details));
}

export function rules(preset: Old.Preset, rules: Old.Rules, request: RulesRequest) {
  const { mode, size, fleet, touching, turnRule, turnSeconds } = rules;
  accepts<RulesRequest>({}, { preset, mode, size, fleet, touching, turnRule, turnSeconds });
  read<Result<Rules>>(resolveRules());
  read<Result<Rules>>(resolveRules(request));
}

export function fleets(ships: readonly Old.Ship[], rules: Old.FleetRules, random: Random) {
  accepts<Random>((bound: number): number => bound - 1);
  read<number>(random(10));
  read<Old.Cell[]>(cellsOf(ships[0]));
  read<Result<Old.Ship[]>>(checkFleet(ships, rules));
  read<Result<Old.Ship[]>>(randomFleet(rules, random));
}

export function fleetFiles(
  content: string | Uint8Array,
  ships: readonly Old.Ship[],
  { size, fleet, touching }: Old.FleetRules,
) {
  type File = Result<{ ships: Old.Ship[]; size: number }>;
  read<File>(readFleetFile(content));
  read<File>(readFleetFile(content, {}));
  read<File>(readFleetFile(content, { size, fleet, touching }));
  read<string>(writeFleetFile(ships));
}

/** The views and events of the SDK are the ones that these functions take. */
export function views(view: Client.View, event: Client.RoomEvent, own: RoomEvent) {
  accepts<View>(view);
  accepts<RoomEvent>(event);
  read<Client.RoomEvent>(own);
  read<Client.View & View>(foldEvent(view, event));

  const verdict: Verdict = verifyGame(view);
  accepts<Verdict["status"]>("fair", "unrevealed", "unfair");
  if (verdict.status === "unfair") read<{ seat: Old.Seat; problem: string }>(verdict);
}
