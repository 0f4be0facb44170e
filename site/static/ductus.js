// Ductus for other web pages. ductus.d.ts describes the calls.

export { open } from "./app/engine/api.js";
