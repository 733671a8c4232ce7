// Small helpers for building and updating the page.

export const byId = (id) => document.getElementById(id);

/** Make an element. Strings among the children stay text, and absent attributes or children are left out. */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** Make an element from HTML that the server has rendered and escaped, or nothing if that is empty. */
export function rendered(tag, className, html) {
  if (!html) return null;
  const element = make(tag, { class: className });
  element.innerHTML = html;
  return element;
}

/** Make an element's children equal to new ones, keeping what it can: focus and pictures then survive. */
export function patchChildren(element, children) {
  const old = [...element.childNodes];
  children.forEach((child, place) => (old[place] ? patch(old[place], child) : element.append(child)));
  old.slice(children.length).forEach((child) => child.remove());
}

export function patch(node, model) {
  if (node.isEqualNode(model)) return;
  if (node.nodeName !== model.nodeName || !(node instanceof Element)) return node.replaceWith(model);
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) {
    // The page's security policy lets a script set styles, but not the style attribute.
    if (name === "style") node.style.cssText = value;
    else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, [...model.childNodes]);
}
