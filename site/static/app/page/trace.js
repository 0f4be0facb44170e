// Follows a finger or mouse over an <svg data-trace>. The svg's .live path shows
// the gesture as it goes; at its end the svg gets a "trace" event with the points,
// as JSON in its own coordinates. vugu would render the whole view for each move.

export function listenForTraces() {
  document.addEventListener("pointerdown", (start) => {
    const svg = start.target instanceof Element ? start.target.closest("svg[data-trace]") : null;
    if (!(svg instanceof SVGSVGElement) || start.button !== 0 || !start.isPrimary) return;
    start.preventDefault();
    const live = svg.querySelector(".live");
    const done = new AbortController();
    /** @type {number[][]} */
    const points = [];

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== start.pointerId) return;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
      const [x1, y1] = [Math.round(x), Math.round(y)];
      points.push([x1, y1]);
      const [x0, y0] = points[0];
      live?.setAttribute("d", svg.dataset.trace === "box" ? `M${x0},${y0}H${x1}V${y1}H${x0}Z` : `M${x0},${y0}L${points.join(" ")}`);
    };
    /** @param {PointerEvent} event */
    const finish = (event) => {
      if (event.pointerId !== start.pointerId) return;
      done.abort();
      live?.removeAttribute("d");
      if (event.type === "pointerup") svg.dispatchEvent(new CustomEvent("trace", { detail: JSON.stringify(points) }));
    };
    follow(start);
    document.addEventListener("pointermove", follow, { signal: done.signal });
    document.addEventListener("pointerup", finish, { signal: done.signal });
    document.addEventListener("pointercancel", finish, { signal: done.signal });
  });
}
