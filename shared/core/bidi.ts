/** Keeps people's own text from reordering the words around it. */

export function isolateText(text: string, isSentenceRightToLeft: boolean): string {
  const plain = withoutBidiControls(text);
  return isSentenceRightToLeft || /\P{ASCII}/u.test(plain) ? `\u2068${plain}\u2069` : plain;
}

export function withoutBidiControls(text: string): string {
  return text.replace(/\p{Bidi_Control}/gu, "");
}
