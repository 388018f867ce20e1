// A small virtual DOM. A view returns a tree of `h(...)` nodes, and `redraw` updates the document to match it.
// Elements are reused where possible, which keeps focus and scrolling. A string always becomes a text node, never HTML.

const SVG_TAGS = new Set(["svg", "path", "rect"]);
const PROPERTIES = new Set(["value", "checked"]);
const drawn = new WeakMap();

let draw = () => {};
let redrawQueued = false;

/**
 * Describes an element, as in `h("p.note", { title: "x" }, "text")`. Two props are special: `key` identifies it among
 * its siblings from one redraw to the next, and `mounted` is called with the element when it is first added.
 */
export function h(selector, ...rest) {
  const props = rest[0]?.constructor === Object && !rest[0].selector ? rest.shift() : {};
  return { selector, props, children: rest };
}

/** Draws `view()` into `root`, now and at each `redraw`. */
export function mount(root, view) {
  draw = () => {
    const focused = document.activeElement;
    const fallbacks = [...root.querySelectorAll("[data-focus-fallback]")].filter((each) => each.contains(focused));
    patchChildren(root, view());
    if (!focused.isConnected) fallbacks.findLast((each) => each.isConnected)?.focus({ preventScroll: true });
  };
  draw();
}

/** Give these props to a region that should take the focus if a focused control inside it is removed. */
export const FOCUS_FALLBACK = { "data-focus-fallback": "", tabindex: -1 };

export const scrollIntoView = (node) => node.scrollIntoView({ block: "nearest" });

export function redraw() {
  if (redrawQueued) return;
  redrawQueued = true;
  queueMicrotask(() => {
    redrawQueued = false;
    draw();
  });
}

function patchChildren(parent, children) {
  const wanted = assignIds(children);
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const id = drawn.get(node)?.id;
    if (wanted.has(id)) kept.set(id, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [id, child] of wanted) {
    const node = kept.get(id) ?? createNode(child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    patch(node, child, id);
    if (!kept.has(id)) child.props?.mounted?.(node);
  }
}

function assignIds(children) {
  const seen = new Map();
  /** @returns {[string, any]} */
  const entry = (child) => {
    const kind = `${child.selector ?? "text"} ${child.props?.key ?? ""}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return [`${kind} ${seen.get(kind)}`, child];
  };
  const shown = (child) => child != null && child !== false && child !== "";
  return new Map([children].flat(Infinity).filter(shown).map(entry));
}

function createNode(child) {
  if (!child.selector) return document.createTextNode("");
  const [tag] = child.selector.split(".");
  return SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

function patch(node, child, id) {
  if (!child.selector) {
    if (node.data !== String(child)) node.data = child;
    drawn.set(node, { id });
    return;
  }
  const { key, mounted, ...props } = child.props;
  props.class = [...child.selector.split(".").slice(1), props.class].filter(Boolean).join(" ") || null;
  patchChildren(node, child.children);
  const before = drawn.get(node)?.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    if (PROPERTIES.has(name) ? node[name] !== props[name] : before[name] !== props[name])
      setProp(node, name, props[name]);
  }
  drawn.set(node, { id, props });
}

function setProp(node, name, value) {
  if (name.startsWith("on") || PROPERTIES.has(name)) node[name] = value ?? null;
  else if (value == null) node.removeAttribute(name);
  else node.setAttribute(name, value);
}
