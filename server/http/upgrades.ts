/** Has a request that offers an upgrade which the server does not take answered as if it had not. */
import { IncomingMessage } from "node:http";

/**
 * Java's client and `curl --http2` offer HTTP/2 in this way. Once anything listens for upgrades,
 * Node treats no such request as an ordinary one, and does not read its body. It goes by the
 * request's `upgrade` property, and Node 20 has no option for this.
 */
export function requestClassUpgradingAt(path: string): typeof IncomingMessage {
  const offersUpgrade = Symbol("offersUpgrade");
  class Request extends IncomingMessage {
    declare [offersUpgrade]: boolean;

    get upgrade(): boolean {
      if (!this[offersUpgrade] || !this.url?.startsWith(path)) return false;
      return this.headers.upgrade?.toLowerCase() === "websocket";
    }

    set upgrade(isOffered: boolean) {
      this[offersUpgrade] = isOffered;
    }
  }
  return Request;
}
