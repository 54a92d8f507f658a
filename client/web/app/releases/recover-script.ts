/**
 * Served as /recover.js, which a page runs when some of its code fails to load. If a release took
 * that code away, it reloads the page as soon as that interrupts nothing.
 *
 * It is no chunk, since those are what vanishes. So it runs in pages of earlier builds, and has
 * only their elements to go by.
 */
import { isOutdated, reloadUnlessLooping } from "./builds.ts";
import { isQuietPage } from "./quiet-pages.ts";

/** A screen that could not be shown, or a game that is over. A room's actions sit beside a live game. */
const NO_GAME = ".error-page:not(.room-actions *), .result";
const IN_USE = "dialog[open]:not(:has(.problem)), details[open]";
/** The player's name is stored as it is typed. */
const TEXT_FIELDS =
  "textarea, input:not([type=radio], [type=checkbox], [type=range], [autocomplete=nickname])";

function mayReload(): boolean {
  const fields = [...document.querySelectorAll<HTMLInputElement>(TEXT_FIELDS)];
  if (
    fields.some((field) => field.value && !field.readOnly && !field.closest("details:not([open])"))
  )
    return false;
  if (document.querySelector(NO_GAME)) return true;
  return isQuietPage(location.pathname) && !document.querySelector(IN_USE);
}

async function recover(): Promise<void> {
  if (!(await isOutdated())) return;
  while (!mayReload()) {
    await nextChangeOfPage();
    // The server may have gone meanwhile, and the browser's error page would be worse than this one.
    if (mayReload() && !(await isOutdated())) return;
  }
  reloadUnlessLooping();
}

function nextChangeOfPage(): Promise<void> {
  return new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      resolve();
    }).observe(document.body, { childList: true, subtree: true });
  });
}

void recover();
