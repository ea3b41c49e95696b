import { readFileSync } from "node:fs";
import js from "@eslint/js";

// The scripts that are older than these checks stay out of both.
const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: [...exclude, ".venv", ".pytest_cache", "site"] },
  js.configs.recommended,
  // Scripts share their globals, and tsc knows them all.
  { files: ["companion/**/*.js"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
  { files: ["companion/pocket/site/*.js"], languageOptions: { sourceType: "module" } },
  { files: ["eslint.config.mjs"], languageOptions: { globals: { URL: "readonly" } } },
];
