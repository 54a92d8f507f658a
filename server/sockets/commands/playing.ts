/** The commands of a seated player. A reply is built from the log, so a repeat gets the same one. */
import type { FireReply, Placement } from "../../../shared/protocol/commands.ts";
import { accept, refuse, type Result } from "../../../shared/core/result.ts";
import { shipsPeekedBy, shipsSeenBy } from "../../../shared/room/disclose.ts";
import { shotsBetween } from "../../../shared/room/packed-shot.ts";
import { occupantOf, seatOf } from "../../../shared/room/state.ts";
import type { Outcome } from "../../rooms/live-room.ts";
import type { Fields } from "../schemas.ts";
import { play, type Handler } from "./call.ts";

export const place: Handler<"place"> = async (call, fields) => {
  const placement = placementOf(fields);
  if (!placement) return refuse("bad-request", 'Give exactly one of "ships", "random" and "file".');
  return play(call, fields, { type: "place", placement }, ({ state }, player) => {
    const seat = seatOf(state, player);
    const ships = seat === null ? null : shipsSeenBy(state, seat, seat);
    return ships ? accept({ ships }) : refuse("unavailable");
  });
};

export const fire: Handler<"fire"> = (call, fields) =>
  play(call, fields, { type: "fire", cells: fields.cells, after: fields.after }, replyToFire);

export const resign: Handler<"resign"> = (call, fields) =>
  play(call, fields, { type: "resign" }, () => accept({}));

export const peek: Handler<"peek"> = (call, fields) =>
  play(call, fields, { type: "peek" }, ({ state }, player) => {
    const ships = shipsPeekedBy(state, player);
    return ships ? accept({ ships }) : refuse("unavailable");
  });

function placementOf({ ships, random, file }: Fields<"place">): Placement | null {
  if ([ships, random, file].filter((way) => way !== undefined).length !== 1) return null;
  if (ships) return { ships };
  return file === undefined ? { random: true } : { file };
}

function replyToFire({ state, receipt }: Outcome, player: string): Result<FireReply> {
  const seat = seatOf(state, player);
  if (seat === null || !receipt) return refuse("unavailable");
  const shots = shotsBetween(occupantOf(state, seat).shots, receipt.firstSeq, receipt.lastSeq);
  const results = shots.map((shot) => shot.result);
  return accept({ seq: receipt.lastSeq, results });
}
