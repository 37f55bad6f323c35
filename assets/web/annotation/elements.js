// Users' text only ever enters the page as text nodes and attribute values.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function keyButton(label, key, onclick, attributes = {}) {
  const hint = key && html("kbd", { "aria-hidden": "true" }, key);
  return html("button", { type: "button", "aria-keyshortcuts": key, onclick, ...attributes }, hint, html("span", {}, label));
}

// Unlike a disabled button, this one keeps the focus, so keyboard users do not lose their place.
const setAvailable = (button, available) => button.setAttribute("aria-disabled", String(!available));
