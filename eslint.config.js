import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";
import { importLayers } from "./eslint.layers.js";

function forbidImports(...patterns) {
  return { "no-restricted-imports": ["error", { patterns }] };
}

const node = { regex: "^node:", message: "This code also runs in browsers." };
const socket = { regex: "^socket\\.io", message: "Talk to the server through client/sdk." };

export default defineConfig(
  { ignores: ["dist/", "**/node_modules/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["{bin,client,server,shared}/**/*.{ts,tsx}"],
    extends: [ts.configs.strictTypeChecked, ts.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "no-restricted-properties": [
        "error",
        { object: "process", property: "exit", message: "Throw, or set process.exitCode." },
      ],
    },
  },
  { files: ["test/**/*.{ts,tsx}", "*.config.ts"], extends: [ts.configs.recommended] },
  importLayers,
  { files: ["client/sdk/**"], rules: forbidImports(node) },
  {
    files: ["client/web/**"],
    ignores: ["client/web/vite*.ts", "client/web/i18n/build/**"],
    rules: forbidImports(node, socket),
  },
  {
    files: ["shared/**"],
    rules: {
      ...forbidImports(node),
      "no-restricted-globals": ["error", "Date", "crypto", "process", "performance", "setTimeout"],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
    },
  },
);
