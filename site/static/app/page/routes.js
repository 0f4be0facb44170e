// The address names the view. A panel over a view, such as the editor, is one more entry of the history.

const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".tabs a, .settings a"))];

export const currentRoute = () => (links.some((link) => link.hash === location.hash) ? location.hash.slice(1) : "identify");

/** Where the view under the open panel was scrolled to. */
let scrolled = 0;

/** @param {(topic: string, value: string) => void} tell */
export function followRoutes(tell) {
  let route = currentRoute();
  const mark = () => links.forEach((link) => (link.ariaCurrent = link.hash === `#${route}` ? "page" : null));
  mark();
  history.scrollRestoration = "manual";
  history.replaceState(null, "");
  addEventListener("popstate", () => {
    const before = route;
    route = currentRoute();
    mark();
    tell(route === before ? "panel-closed" : "route", route);
  });
  // The tab of the view that a panel covers leads back to that view.
  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (!history.state || link.hash !== `#${route}`) return;
      event.preventDefault();
      history.back();
    });
  }
}

export function enterPanel() {
  scrolled = scrollY;
  history.pushState("panel", "");
}

/**
 * Moves the focus and the window after a render that changed what is shown.
 * @param {"" | "opened" | "closed" | "results"} moved
 */
export function rendered(moved) {
  const heading = document.querySelector("h1");
  const title = `${heading?.textContent} · Ductus`;
  if (document.title !== title) document.title = title;
  if (moved === "results") {
    const results = document.getElementById("results");
    const calm = matchMedia("(prefers-reduced-motion)").matches;
    if (results && results.getBoundingClientRect().top > 0.6 * innerHeight) results.scrollIntoView({ behavior: calm ? "instant" : "smooth" });
  } else if (moved) {
    heading?.focus({ preventScroll: true });
    scrollTo(0, moved === "closed" ? scrolled : 0);
  }
}
