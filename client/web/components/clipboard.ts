/** Copying, also over plain HTTP, where browsers offer no clipboard API. */

/** False if the browser refused, in which case the text is left selected for the user to copy. */
export async function copyField(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    const focused = document.activeElement;
    field.focus();
    field.setSelectionRange(0, field.value.length);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else copies over HTTP
    const isCopied = document.execCommand("copy");
    if (isCopied && focused instanceof HTMLElement) focused.focus();
    return isCopied;
  }
}
