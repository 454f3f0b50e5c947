// @ts-check
// Real fields and buttons, laid over those that the game draws. The other half is `src/ui/input/overlay.rs`.

/**
 * @typedef {[left: number, top: number, right: number, bottom: number]} Edges
 * @typedef {{id: string, name: string, rect: Edges, shown: Edges}} Placed
 * @typedef {Placed & {role: "field", text: string, hint: string, lines: number, limit: number, numeric: boolean, focus: boolean, stays: boolean, tabbed: boolean}} Field
 * @typedef {Placed & ({role: "pick-file"} | {role: "copy", link: string})} Errand
 * @typedef {{typed(id: string, text: string, entered: boolean): void, tabbed(id: string, way: number): void, scrolled(id: string, pixels: number): void, run(errand: Errand): void}} Handlers
 * @typedef {{node: HTMLElement, wanted: Field | Errand}} Laid
 */

/** @type {Map<string, Laid>} */
const laid = new Map();

const focusTable = () => document.getElementById("serried")?.focus();

/**
 * @param {Field} field
 * @param {Handlers} handlers
 */
function makeField({ id, lines, limit, numeric }, handlers) {
  const node = document.createElement(lines > 1 ? "textarea" : "input");
  Object.assign(node, { maxLength: limit, autocomplete: "off", inputMode: numeric ? "numeric" : "text" });
  passScrolling(node, (pixels) => handlers.scrolled(id, pixels));
  node.oninput = () => handlers.typed(id, node.value, false);
  node.onkeydown = (event) => {
    const { key, isComposing, shiftKey } = event;
    // The game's own controls come next, and the browser knows nothing of them.
    if (key === "Tab") {
      event.preventDefault();
      handlers.tabbed(id, shiftKey ? -1 : 1);
    }
    const isEntered = key === "Enter" && lines === 1 && !isComposing;
    if (isEntered) handlers.typed(id, node.value, true);
    const wanted = laid.get(id)?.wanted;
    if (isEntered && wanted?.role === "field" && wanted.stays) node.value = "";
    else if (isEntered || key === "Escape" || key === "Tab") focusTable();
  };
  // Once it is left, it shows what the game made of it.
  node.onfocus = node.onblur = () => {
    const control = laid.get(id);
    if (control) place(control);
  };
  return node;
}

/**
 * A wheel or a finger over a field scrolls its own text while it is being typed, and after that the panel under it.
 * @param {HTMLElement} node
 * @param {(pixels: number) => void} scrollPanel
 */
function passScrolling(node, scrollPanel) {
  const scroll = (/** @type {number} */ pixels) => {
    const before = node.scrollTop;
    if (node === document.activeElement) node.scrollTop -= pixels;
    if (node.scrollTop === before) scrollPanel(pixels);
  };
  let fingerAt = 0;
  node.addEventListener("touchstart", ({ touches }) => (fingerAt = touches[0].clientY));
  node.addEventListener("touchmove", ({ touches }) => {
    scroll(touches[0].clientY - fingerAt);
    fingerAt = touches[0].clientY;
  });
  node.addEventListener("wheel", (event) => {
    event.preventDefault();
    scroll(-event.deltaY);
  });
}

/**
 * @param {Errand} errand
 * @param {Handlers} handlers
 */
function makeButton({ id }, handlers) {
  const node = Object.assign(document.createElement("button"), { tabIndex: -1 });
  node.onclick = () => {
    const wanted = laid.get(id)?.wanted;
    if (wanted && wanted.role !== "field") handlers.run(wanted);
    focusTable();
  };
  return node;
}

/** @param {Laid} control */
function place({ node, wanted }) {
  // Several lines are typed in only the part that shows, where the browser keeps the caret in sight.
  const isWrittenIn = node instanceof HTMLTextAreaElement && node === document.activeElement;
  const [left, top, right, bottom] = isWrittenIn ? wanted.shown : wanted.rect;
  const [shownLeft, shownTop, shownRight, shownBottom] = wanted.shown;
  const hidden = [shownTop - top, right - shownRight, bottom - shownBottom, shownLeft - left];
  Object.assign(node.style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${right - left}px`,
    height: `${bottom - top}px`,
    clipPath: `inset(${hidden.map((pixels) => `${pixels}px`).join(" ")})`,
  });
  node.ariaLabel = wanted.name;
  if (wanted.role === "field" && (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement)) {
    node.placeholder = wanted.hint;
    if (node !== document.activeElement) node.value = wanted.text;
  }
}

/**
 * Makes the page's controls be these and no others.
 * @param {(Field | Errand)[]} controls
 * @param {Handlers} handlers
 */
export function layOver(controls, handlers) {
  for (const [id, { node }] of laid) {
    if (controls.some((control) => control.id === id)) continue;
    laid.delete(id);
    if (node === document.activeElement) focusTable();
    node.remove();
  }
  for (const wanted of controls) {
    const known = laid.get(wanted.id);
    const node = known?.node ?? (wanted.role === "field" ? makeField(wanted, handlers) : makeButton(wanted, handlers));
    laid.set(wanted.id, { node, wanted });
    place({ node, wanted });
    if (!known) document.getElementById("overlay")?.append(node);
    const wasTabbedTo = known?.wanted.role === "field" && known.wanted.tabbed;
    if (wanted.role === "field" && ((wanted.focus && !known) || (wanted.tabbed && !wasTabbedTo))) {
      node.focus();
      if (node instanceof HTMLInputElement) node.select();
    }
  }
}
