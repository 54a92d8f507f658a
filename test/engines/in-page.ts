/** Functions that run in the page. Each is sent as text, so it can use nothing outside itself. */

/** An element that matches `selector` and, if `name` is given, is labelled so or says so, in any case. */
export interface Target {
  selector: string;
  name?: string;
}

/** Scrolls to the target and gives its centre, or says why it cannot be clicked yet. */
export async function locate({ selector, name }: Target) {
  const namesOf = (element) =>
    [
      element.getAttribute("aria-label"),
      element.innerText,
      ...Array.from(element.labels ?? [], (label) => label.innerText.trim().split("\n")[0]),
    ].map((text) => text?.replace(/\s+/g, " ").trim().toLowerCase());
  const element = [...document.querySelectorAll(selector)].find(
    (each) => each.checkVisibility() && (!name || namesOf(each).includes(name.toLowerCase())),
  );
  if (!element) return "missing";
  if (element.disabled) return "disabled";

  const centre = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  };
  const isOnTop = ({ x, y }) => {
    const top = document.elementFromPoint(x, y);
    // A board takes the pointer for all its cells.
    return (element.closest("[role=grid]") ?? element).contains(top);
  };
  if (!isOnTop(centre())) element.scrollIntoView({ block: "center", behavior: "instant" });
  const before = centre();
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const point = centre();
  if (point.x !== before.x || point.y !== before.y) return "moving";
  return isOnTop(point) ? point : "covered";
}

export function labelsOf(selector: string) {
  return Array.from(document.querySelectorAll(selector), (each) => each.getAttribute("aria-label"));
}

export function visibleText() {
  return document.body.innerText.replace(/\s+/g, " ");
}

export async function isCached() {
  const page = await caches.match("/index.html", { ignoreVary: true });
  return Boolean(navigator.serviceWorker.controller && page);
}

export function sidewaysScrollPx() {
  return document.documentElement.scrollWidth - document.documentElement.clientWidth;
}

/** Brings the page to rest at its top, for a screenshot. */
export async function settle() {
  scrollTo(0, 0);
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
  }
}
