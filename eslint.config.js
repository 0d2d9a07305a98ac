import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", ".venv", "**/built"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/tests/**", "**/benches/**", "crates/unchoose-web/**"], languageOptions: { globals: globals.node } },
];
