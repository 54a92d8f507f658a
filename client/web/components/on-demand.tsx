/** A component whose code is loaded when it is first shown. */
import type { FunctionComponent } from "preact";
import { PendingCode } from "./notices.tsx";
import { useImport } from "./use-import.ts";

/** The page before is not kept meanwhile: a second click on it would open a second room. */
export function onDemand<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  return function OnDemand(props) {
    const loaded = useImport(load);
    return loaded.state === "ready" ? (
      <loaded.value {...props} />
    ) : (
      <PendingCode state={loaded.state} />
    );
  };
}
