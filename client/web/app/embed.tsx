/** Starts the embed, which is built apart from the app: it has no router, account or stored seat. */
import "../ui/styles/tokens.css";
import "../ui/styles/base.css";
import "../ui/styles/controls.css";
import { render } from "preact";
import { connect } from "../../sdk/index.ts";
import { t } from "../i18n/format.ts";
import { language } from "../i18n/language.ts";
import { Embed } from "../pages/watch/embed.tsx";
import { guardAgainstTranslation } from "./translation-guard.ts";

// With any secret the server ignores the cookie, and with one this short it lets a client only watch.
const client = connect(location.origin, { secret: "watch", waitOnRateLimit: true });
const code = location.pathname.split("/")[2]?.replaceAll("%20", "") ?? "";

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) client.refresh();
});

document.documentElement.lang = language.tag;
document.documentElement.setAttribute("dir", t("language.direction"));
document.title = t("app.name");
guardAgainstTranslation();
render(<Embed client={client} firstCode={code} />, document.body);
