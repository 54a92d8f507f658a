/** The origin under which to share a link. */

/** The addresses that a server gives for itself at `/api/server`. */
export interface ServerAddresses {
  publicUrl: string | null;
  lanUrl: string | null;
}

export interface SharedOrigin {
  origin: string;
  /** Who can open a link to it. */
  reach: "anyone" | "same-network" | "this-computer";
}

const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Whether an origin leads to a different machine on every computer that opens it. */
export function isLocalOrigin(origin: string): boolean {
  return THIS_COMPUTER.test(new URL(origin).hostname);
}

/** Where a friend can reach the server that we reach at `origin`. `server` is null if unknown. */
export function sharedOrigin(origin: string, server: ServerAddresses | null): SharedOrigin {
  const [publicOrigin, lanOrigin] = [originOf(server?.publicUrl), originOf(server?.lanUrl)];
  if (publicOrigin) return { origin: publicOrigin, reach: "anyone" };
  if (!isLocalOrigin(origin)) return { origin, reach: "anyone" };
  if (lanOrigin) return { origin: lanOrigin, reach: "same-network" };
  return { origin, reach: "this-computer" };
}

function originOf(url: string | null | undefined): string | null {
  // `URL.parse` would do, but Safari has it only from version 18.
  try {
    return url ? new URL(url).origin : null;
  } catch {
    return null;
  }
}
