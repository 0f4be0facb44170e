// The address names the view. A panel over a view, such as the editor, is one more entry of the history.

const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".tabs a, .settings a"))];

export const currentRoute = () => (links.some((link) => link.hash === location.hash) ? location.hash.slice(1) : "identify");

/** For each open panel, where what it covers was scrolled to. The history's state is how many there are. */
const covered = /** @type {number[]} */ ([]);
let scrolled = 0;

/** @param {(topic: string, value: string) => void} tell */
export function followRoutes(tell) {
  let route = currentRoute();
  const mark = () => links.forEach((link) => (link.ariaCurrent = link.hash === `#${route}` ? "page" : null));
  mark();
  history.scrollRestoration = "manual";
  history.replaceState(0, "");
  addEventListener("popstate", () => {
    const before = route;
    route = currentRoute();
    mark();
    // Going forward reopens no panel.
    scrolled = covered.splice(route === before ? (history.state ?? 0) : 0)[0] ?? 0;
    history.replaceState(covered.length, "");
    if (route === before) tell("panels", String(covered.length));
    else tell("route", route);
  });
  // The tab of the view that a panel covers leads back to that view.
  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (!covered.length || link.hash !== `#${route}`) return;
      event.preventDefault();
      history.go(-covered.length);
    });
  }
}

export function enterPanel() {
  history.pushState(covered.push(scrollY), "");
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
    const top = results?.getBoundingClientRect().top ?? 0;
    if (top < 0 || top > 0.6 * innerHeight) results?.scrollIntoView({ behavior: calm ? "instant" : "smooth" });
  } else if (moved) {
    heading?.focus({ preventScroll: true });
    scrollTo(0, moved === "closed" ? scrolled : 0);
  }
}
