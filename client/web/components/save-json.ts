/** Saves JSON as a file. */

/** Some browsers start reading the file well after the click. */
const FILE_LIFETIME_MS = 60_000;

/** `name` is a room's code, or what else the file holds. */
export function saveJson(name: string, content: object): void {
  const link = document.createElement("a");
  const text = `${JSON.stringify(content)}\n`;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `battleship-${name}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), FILE_LIFETIME_MS);
}
