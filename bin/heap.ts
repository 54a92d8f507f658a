/** Suits the garbage collector to a node that holds thousands of sockets. */
import { setFlagsFromString } from "node:v8";

/** Only flags that V8 reads anew each time belong here: others do nothing, or crash the process. */
const V8_FLAGS = [
  // After a burst of work, V8 would take each command's objects for long-lived ones, for good.
  "--no-allocation-site-pretenuring",
  // On a machine with much memory, it would let the heap grow to four times what is in use.
  "--heap-growing-percent=60",
];

export function tuneHeap(): void {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
}
