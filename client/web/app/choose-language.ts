/** Which language the page is shown in. The start script holds this, so it imports nothing. */

/** The player's own choice, and then the browser's languages. */
export function preferredLanguages(): unknown[] {
  try {
    const settings = JSON.parse(localStorage["battleship.preferences"] as string) as {
      language?: unknown;
    };
    return [settings.language, ...navigator.languages];
  } catch {
    return [...navigator.languages];
  }
}

/** All of `tags`, the best first. `de-AT` gets `de`, and English comes before any not asked for. */
export function rankLanguages(preferred: readonly unknown[], tags: readonly string[]): string[] {
  const wanted = preferred.map(String).flatMap((tag) => [tag, tag.replace(/-.*/, "")]);
  return [...new Set([...wanted, "en", ...tags])].filter((tag) => tags.includes(tag));
}
