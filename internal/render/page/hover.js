
// Shows the name of the point of a chart that is under the pointer, or that the arrow keys have reached.

const reach = 12; // How near the pointer must come, in pixels.

function namePoints(script) {
  const points = JSON.parse(script.textContent);
  const picture = script.previousElementSibling;
  const image = picture.querySelector("img");
  const ring = element("span", {className: "ring", hidden: true});
  const tip = element("span", {className: "tip", hidden: true});
  const spoken = element("div", {}, tip);
  spoken.setAttribute("aria-live", "polite");
  const frame = element("div", {className: "pointed", tabIndex: 0});
  picture.replaceWith(frame);
  frame.append(picture, ring, spoken);
  const hint = "Point at a dot to see its name, or focus the figure and use the arrow keys.";
  frame.after(element("p", {className: "hint"}, hint));
  const places = () => image.currentSrc === image.src ? points.wide : points.narrow;
  let current = -1;

  function show(index) {
    current = index;
    ring.hidden = tip.hidden = index < 0;
    if (index < 0) return;
    const [across, down] = places()[index].map(thousandths => thousandths / 10);
    tip.textContent = points.names[index];
    ring.style.left = tip.style.left = across + "%";
    ring.style.top = tip.style.top = down + "%";
    tip.style.translate = across > 50 ? "calc(-100% - 12px) -50%" : "12px -50%";
  }

  function nearest(event) {
    const box = image.getBoundingClientRect();
    let [best, least] = [-1, reach];
    places().forEach(([across, down], index) => {
      const distance = Math.hypot(
        box.left + box.width * across / 1000 - event.clientX, box.top + box.height * down / 1000 - event.clientY);
      if (distance < least) [best, least] = [index, distance];
    });
    return best;
  }

  frame.onpointermove = frame.onpointerdown = event => show(nearest(event));
  frame.onpointerleave = event => event.pointerType === "touch" || show(-1); // A finger leaves as soon as it lifts.
  frame.onblur = () => show(-1);
  frame.onfocus = () => frame.matches(":focus-visible") && show(Math.min(0, points.names.length - 1));
  frame.onkeydown = event => {
    const step = {ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1}[event.key];
    if (event.key === "Escape") show(-1);
    if (!step) return;
    event.preventDefault();
    show(Math.min(Math.max(current + step, 0), points.names.length - 1));
  };
}

document.querySelectorAll("script.hover").forEach(namePoints);
