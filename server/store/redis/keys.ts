/** The names of Redis keys. Those of one room share a hash tag, and so a Cluster slot. */
import { randomUUID } from "node:crypto";

export interface Keys {
  /** Also the name of the room's channel. */
  log(room: string): string;
  leases(room: string): string;
  nodes: string;
  reservation(key: string): string;
  listings: [listings: string, order: string, expiries: string];
  ticket(player: string): string;
  queue(name: string): string;
  /** A new name each time, so that on a Cluster the probes reach every master. */
  probe(): string;
  /** A key in the same Cluster slot as `key`. */
  replicationMarker(key: string): string;
}

export function keysUnder(prefix: string): Keys {
  return {
    log: (room) => `${prefix}:{${room}}:log`,
    leases: (room) => `${prefix}:{${room}}:presence`,
    nodes: `${prefix}:{nodes}`,
    reservation: (key) => `${prefix}:code:${key}`,
    listings: [`${prefix}:{listed}`, `${prefix}:{listed}:order`, `${prefix}:{listed}:expiry`],
    ticket: (player) => `${prefix}:{queue}:player:${player}`,
    queue: (name) => `${prefix}:{queue}:waiting:${name}`,
    probe: () => `${prefix}:probe:${randomUUID()}`,
    replicationMarker: (key) => `${prefix}:{${/\{(.+?)\}/.exec(key)?.[1] ?? key}}:replicated`,
  };
}
