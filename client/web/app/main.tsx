/** Starts the web app. */
import "../ui/styles/tokens.css";
import "../ui/styles/base.css";
import "../ui/styles/controls.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { followOtherTabs, preferences } from "../state/preferences.ts";
import { takeSecretFromAddress } from "../state/tab.ts";
import { App } from "./app.tsx";

takeSecretFromAddress();
addEventListener("popstate", takeSecretFromAddress);
followOtherTabs();
effect(() => {
  document.documentElement.dataset.theme = preferences.value.theme;
});

render(<App />, document.body);
