// Builds elements. A string always becomes text, so nothing in an episode can become markup.

const SVG = "http://www.w3.org/2000/svg";

/** `h("button.primary", { onclick }, "Go")`. A child that is null or false is left out. */
export function h(selector, attributes, ...children) {
  return build((tag) => document.createElement(tag), selector, attributes, children);
}

export function svg(selector, attributes, ...children) {
  return build((tag) => document.createElementNS(SVG, tag), selector, attributes, children);
}

/** Replaces an element's children. If one had the focus, its successor gets it: see `refocus`. */
export function fill(element, ...children) {
  const address = element.contains(document.activeElement) && addressOf(document.activeElement);
  element.replaceChildren(...present(children));
  if (address) refocus(element, address, { preventScroll: true });
}

/** What finds a control again once it is redrawn: its `data-key`, and the record that it is in. */
export function addressOf(control) {
  return { key: control.dataset.key, record: control.closest("[data-record]")?.dataset.record };
}

/**
 * Focuses the control at an address. If that control is gone, its record takes the focus. Another
 * record's control never does, since the next key press would then act on the wrong record.
 */
export function refocus(root, { key, record }, options) {
  const controls = [...root.querySelectorAll("[data-key]")].filter(
    (control) => control.dataset.key === key && addressOf(control).record === record,
  );
  if (controls.length === 1) controls[0].focus(options);
  else if (record) root.querySelector(`[data-record="${CSS.escape(record)}"]`)?.focus(options);
}

export function focusOn(root, key, options) {
  root.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus(options);
}

/** Scrolls a list, and not the page around it, until one of its items shows. */
export function reveal(list, item) {
  requestAnimationFrame(() => {
    if (!item?.isConnected) return;
    const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
    if (inner.top < outer.top) list.scrollTop -= outer.top - inner.top;
    else if (inner.bottom > outer.bottom) list.scrollTop += inner.bottom - outer.bottom;
  });
}

function build(create, selector, attributes, children) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.classList.add(...present([value]));
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "");
}
