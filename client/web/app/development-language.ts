/** The development server has one copy of the app, and loads a whole catalogue into it. */
import { setLanguage, type Catalogue } from "../i18n/language.ts";
import { preferredLanguages, rankLanguages } from "./choose-language.ts";

const [tag = "en"] = rankLanguages(preferredLanguages(), import.meta.env.LANGUAGE_TAGS as string[]);
const catalogue = (await import(`../i18n/messages/${tag}.ts`)) as { default: Catalogue };
setLanguage(tag, catalogue.default);
