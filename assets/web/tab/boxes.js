// The browser owns what is typed: see pages/parts/boxes.py. A box shows its draft if it has one, and else the server's
// text. A draft ends when the server has the same text, or when the visitor asks for another text in its place.

const fields = [document.getElementsByTagName("textarea"), document.getElementsByTagName("input")];
const nameOf = (field) => field.closest?.('[class*="st-key-box-"]')?.className.match(/st-key-box-(\S+)/)[1];
const formOf = (element) => element.closest?.('[data-testid="stForm"]');
const boxesOnPage = () => fields.flatMap((list) => [...list]).filter(nameOf);
const draftOf = (name) => recall(`draft:${name}`);
const setDraft = (name, draft) => keep(`draft:${name}`, draft);

// By the name of a box: the server's text while the box is on the page, and the count of actions when it was typed in.
const served = new Map();
const typedAfter = new Map();
const linkedPage = isFollowedLink && location.search ? location.pathname : null;
let caret = null;

// Outside a form, Streamlit sends a box's text when the box loses the focus.
const commit = (field) => field.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));

function write(field, text) {
  if (field.value === text) return;
  // React watches the element's own setter, and would take no notice of the event after it.
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value").set.call(field, text);
  field.dispatchEvent(Object.assign(new Event("input", { bubbles: true }), { isOurs: true }));
  if (!formOf(field)) setTimeout(() => commit(field));
}

// A box without a draft may be about to get another text, so the server must take its own for it.
const untouchedField = (form) => form.querySelector('[class*="st-key-untouched-"] input');

function showTexts() {
  const untouched = new Map();
  let isUnsent = false;
  for (const box of boxesOnPage()) {
    const [name, form] = [nameOf(box), formOf(box)];
    const draft = draftOf(name);
    write(box, draft?.text ?? served.get(name)?.text ?? box.value);
    if (caret?.name === name && !caret.box.isConnected && document.activeElement === document.body) {
      box.focus({ preventScroll: true });
      box.setSelectionRange(caret.box.selectionStart, caret.box.selectionEnd);
    }
    if (!form) continue;
    untouched.set(form, [...(untouched.get(form) ?? []), ...(draft ? [] : [name])]);
    const isEdited = Boolean(draft) && draft.text !== served.get(name)?.text;
    isUnsent ||= isEdited && Boolean(form.querySelector(".sw-unsent"));
  }
  for (const [form, names] of untouched) if (untouchedField(form)) write(untouchedField(form), names.join(" "));
  document.documentElement.toggleAttribute("data-sw-unsent", isUnsent);
}

// What was typed after the visitor asked for another text stays.
function takeReplacement(name, replacement) {
  if (!replacement || replacement === recall(`replacement:${name}`)) return;
  if (typedAfter.get(name) !== actions) setDraft(name, null);
  keep(`replacement:${name}`, replacement);
}

tab.dropReplaced = ({ replacements }) => {
  for (const [name, replacement] of Object.entries(replacements)) if (!served.has(name)) takeReplacement(name, replacement);
};

// A reload that has begun keeps the address that it began with, so a text that the server confirms after that is needed
// again. The next action shows that the page has stayed, as it does after a download.
let unloadingAfter = -1;
addEventListener("beforeunload", () => (unloadingAfter = actions));

function receive(name, { text, replacement, isKept }) {
  takeReplacement(name, replacement);
  const draft = draftOf(name);
  const isOverOtherText = location.pathname === linkedPage && !typedAfter.has(name) && draft?.over !== text;
  const isOnServer = isKept && draft?.text === text && unloadingAfter !== actions;
  if (isOverOtherText || isOnServer) setDraft(name, null);
  else if (draft) setDraft(name, { ...draft, over: text });
  if (!typedAfter.has(name)) typedAfter.set(name, -1);
}

// Streamlit leaves the result before on the page until its run ends. That one is hidden in the same step as the new
// texts count as sent, so that it never stands beside them.
const otherResults = document.head.appendChild(document.createElement("style"));

// Returns the clean-up for when these boxes leave the page.
tab.serveBoxes = ({ boxes, result }) => {
  if (result) otherResults.textContent = `div:has(> [class*=st-key-result-of-]:not(.st-key-${result})) { display: none; }`;
  for (const [name, box] of Object.entries(boxes)) {
    box.text = box.text.replace(/\r\n?/g, "\n");
    served.set(name, box);
    receive(name, box);
  }
  showTexts();
  return () => Object.entries(boxes).forEach(([name, box]) => served.get(name) === box && served.delete(name));
};

addEventListener("input", ({ target, isOurs }) => {
  const name = !isOurs && nameOf(target);
  if (!name) return;
  const [text, own] = [target.value.toWellFormed(), served.get(name)];
  setDraft(name, own?.isKept && text === own.text ? null : { text, over: own?.text });
  typedAfter.set(name, actions);
}, true);
// After React has seen the event.
addEventListener("input", ({ target, isOurs }) => !isOurs && nameOf(target) && showTexts());

addEventListener("focusin", ({ target }) => (caret = nameOf(target) ? { name: nameOf(target), box: target } : null));
addEventListener("pointerdown", ({ target }) => target === caret?.box || (caret = null), true);

// A form's button can appear before its boxes and the page's styles have loaded, and would send none of their text.
document.head.appendChild(document.createElement("style")).textContent =
  '[data-testid="stForm"]:has([data-testid="stSkeleton"]) button { visibility: hidden; }';

function beforeSending({ target, type, key, ctrlKey, metaKey }) {
  const form = formOf(target);
  const isSending = type === "click" ? target.closest?.("button") : key === "Enter" && (ctrlKey || metaKey || !target.matches("textarea"));
  if (!form || !isSending) return;
  const boxes = boxesOnPage().filter((box) => formOf(box) === form);
  if (target.closest(".sw-unsent")) boxes.forEach((box) => setDraft(nameOf(box), null));
  showTexts();
  // Streamlit can miss a text that was written into a box at the moment when it appeared.
  for (const field of [...boxes, untouchedField(form)]) if (field) commit(field);
}
for (const type of ["click", "keydown"]) addEventListener(type, beforeSending, true);

new MutationObserver(showTexts).observe(document, { childList: true, subtree: true });
