/** The page's build and the server's, and the reload from one to the other. */

const RELOADED_KEY = "battleship.reloaded";
/** A reload can bring the old build again, from a cache or from a node that is yet to be upgraded. */
const RELOAD_BACKOFF_MS = 60_000;

export const pageBuild = document.querySelector<HTMLMetaElement>("meta[name=build]")?.content ?? "";

/** False also if the server cannot be reached. */
export async function isOutdated(): Promise<boolean> {
  try {
    const { id } = (await (await fetch("/build.json")).json()) as { id?: unknown };
    return typeof id === "string" && id !== pageBuild;
  } catch {
    return false;
  }
}

/** False if this tab has just tried to leave this build, or could not remember trying. */
export function reloadUnlessLooping(): boolean {
  try {
    const [build, at] = sessionStorage.getItem(RELOADED_KEY)?.split(" ") ?? [];
    if (build === pageBuild && Math.abs(Date.now() - Number(at)) < RELOAD_BACKOFF_MS) return false;
    sessionStorage.setItem(RELOADED_KEY, `${pageBuild} ${Date.now()}`);
  } catch {
    return false;
  }
  location.reload();
  return true;
}
