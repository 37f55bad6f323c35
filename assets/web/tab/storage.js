// What this tab keeps through a reload. If the browser's storage is full or forbidden, it lasts until the next one.
const held = new Map();
const storageKey = (name) => `synwmd-tab-1:${name}`;

function recall(name) {
  if (!held.has(name)) {
    try {
      held.set(name, JSON.parse(sessionStorage.getItem(storageKey(name))));
    } catch {
      held.set(name, null);
    }
  }
  return held.get(name);
}

// Null forgets it.
function keep(name, value) {
  held.set(name, value);
  try {
    sessionStorage.removeItem(storageKey(name));
    if (value !== null) sessionStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    // It is still held in memory.
  }
}

const tab = (window.synwmdTab = { recall, keep });
