// The language and the theme, which apply to the frame before any wasm arrives.

import { downloadOnce } from "../engine/files.js";

const html = document.documentElement;

/**
 * Settings are a convenience: a browser that refuses to store them still gets the site.
 * @param {string} key
 * @param {string} [value]
 */
function setting(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`ductus.${key}`, value);
    return localStorage.getItem(`ductus.${key}`);
  } catch {
    return value ?? null;
  }
}

export function applyTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => (html.dataset.theme = setting("theme") ?? (system.matches ? "dark" : "light"));
  apply();
  system.addEventListener("change", apply);
  document.getElementById("theme")?.addEventListener("click", () => {
    html.dataset.theme = setting("theme", html.dataset.theme === "dark" ? "light" : "dark") ?? "";
  });
}

/**
 * Translates the frame now and at each switch, and passes on the texts as JSON.
 * @param {(texts: string) => void} changed
 */
export async function applyLanguage(changed) {
  const button = /** @type {HTMLElement} */ (document.getElementById("language"));
  /** @param {string} language */
  const apply = async (language) => {
    const json = await (await downloadOnce(`app/text/${language}.json`)).text();
    const texts = JSON.parse(json);
    html.lang = language;
    html.dir = language === "ar" ? "rtl" : "ltr";
    button.lang = language === "ar" ? "en" : "ar";
    for (const element of document.querySelectorAll("[data-text]")) element.textContent = texts[element.getAttribute("data-text") ?? ""];
    for (const element of document.querySelectorAll("[data-label]")) {
      for (const name of ["aria-label", "title"]) element.setAttribute(name, texts[element.getAttribute("data-label") ?? ""]);
    }
    changed(json);
  };
  button.addEventListener("click", () => apply(setting("language", button.lang) ?? "en"));
  await apply(setting("language") ?? (navigator.language.startsWith("ar") ? "ar" : "en"));
}
