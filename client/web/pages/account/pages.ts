/** The account pages, as one chunk: one leads to the next, and the entry must name every chunk. */
export { AccountPage } from "./account.tsx";
export { PrivacyPage } from "./privacy.tsx";
export { RecoverPage } from "./recover.tsx";
export { SignInPage } from "./sign-in.tsx";
export { SignUpPage } from "./sign-up.tsx";
