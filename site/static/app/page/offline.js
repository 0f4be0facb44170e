// Registers the service worker, and tells the page how offline use stands.

import { hasSIMD, root } from "../engine/files.js";

/** @typedef {"unavailable" | "fetching" | "ready" | "update" | "failed"} OfflineState */

/** @param {(state: OfflineState) => void} changed */
export async function keepOffline(changed) {
  if (!navigator.serviceWorker) return changed("unavailable");
  const script = new URL(hasSIMD ? "sw.js" : "sw.js?plain", root);
  const registration = await navigator.serviceWorker.register(script).catch(() => navigator.serviceWorker.getRegistration(root));
  if (!registration) return changed("failed");

  const report = () => {
    const { installing, waiting, active } = registration;
    changed(active ? (waiting ? "update" : "ready") : installing || waiting ? "fetching" : "failed");
  };
  const watch = () => {
    // The registration is brought up to date just after the worker's own state.
    registration.installing?.addEventListener("statechange", () => setTimeout(report));
    report();
  };
  registration.addEventListener("updatefound", watch);
  watch();
}

/** Lets the waiting release take over. */
export async function acceptUpdate() {
  (await navigator.serviceWorker.getRegistration(root))?.waiting?.postMessage("take over");
}

/** When a new release takes over, every tab of the old one reloads: its files are gone. */
export function reloadOnUpdate() {
  let controlled = Boolean(navigator.serviceWorker?.controller);
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    if (controlled) location.reload();
    controlled = true;
  });
}
