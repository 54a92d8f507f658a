/** Whether what needs the server can be offered. */
import { computed, signal } from "@preact/signals";
import { status } from "../../state/session.ts";

/** A server on this device needs no network. */
const isServerHere = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);

const hasNetwork = signal(navigator.onLine);
for (const type of ["online", "offline"]) {
  addEventListener(type, () => (hasNetwork.value = navigator.onLine));
}

export const isUnreachable = computed(
  () => status.value === "offline" || !(hasNetwork.value || isServerHere),
);
