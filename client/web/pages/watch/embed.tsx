/** A room in another site's frame. It moves on to a rematch that is agreed while it watches. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Client, Status, View } from "../../../sdk/index.ts";
import { Loading, Problem } from "../../components/notices.tsx";
import { describeError } from "../../components/refusals.ts";
import { t } from "../../i18n/format.ts";
import { Compass } from "../../ui/compass.tsx";
import { Stage } from "./stage.tsx";

export function Embed({ client, firstCode }: { client: Client; firstCode: string }): VNode {
  const [code, setCode] = useState(firstCode);
  const [shown, setShown] = useState<View | Error | null>(null);
  const [status, setStatus] = useState<Status>(client.status);
  useEffect(() => client.onStatus(setStatus), [client]);
  useEffect(() => {
    client.watch(code).then((room) => {
      const hadRematch = room.view.next !== null;
      setShown(room.view);
      const stopListening = room.onClose(setShown);
      room.onView((view) => {
        setShown(view);
        if (view.next === null || hadRematch) return;
        stopListening();
        void room.leave();
        setCode(view.next);
      });
    }, setShown);
  }, [client, code]);

  return (
    <main class="embed">
      {status === "offline" && <Problem text={t("watch.offline")} />}
      {shown === null ? (
        <Loading />
      ) : shown instanceof Error ? (
        <section class="card narrow error-page">
          <Compass />
          <h1>{t("watch.unavailable")}</h1>
          <p>{describeError(shown)}</p>
        </section>
      ) : (
        <Stage key={shown.room} view={shown} />
      )}
    </main>
  );
}
