// The browser's history has one entry for each thing that the visitor did, and a reload loses no other page's place.

// As opposed to a reload, or the Back button.
const isFollowedLink = performance.getEntriesByType("navigation")[0]?.type === "navigate";
const isTextField = (element) => element.matches?.("textarea, input[type=text]:not([role=combobox])");

// Counts what the visitor does other than typing.
let actions = 0;
// On arriving at a page, the server completes its address. That is no step of the visitor's.
let isArriving = true;

function acted() {
  actions += 1;
  isArriving = false;
}
addEventListener("click", (event) => isTextField(event.target) || acted(), true);
addEventListener("pointerdown", (event) => isTextField(event.target) || acted(), true);
addEventListener("drop", acted, true);
addEventListener("change", (event) => event.target.type === "file" && acted(), true);
addEventListener("keydown", (event) => {
  const isSending = event.key === "Enter" && (event.ctrlKey || event.metaKey || !event.target.matches?.("textarea"));
  if (isSending || !(isTextField(event.target) || event.key === "Tab")) acted();
}, true);
addEventListener("popstate", () => (isArriving = true));

// The count of actions when the address last changed. With none since, a name that is added belongs to the same step.
let addressedAfter = -1;
const addsTo = (url) => [...new URLSearchParams(location.search)].every(([name, value]) => url.searchParams.get(name) === value);

const pushState = history.pushState.bind(history);
const replaceState = history.replaceState.bind(history);
// What the last new query took the place of, and whether it made an entry.
let lastQuery = null;

function goToPage(state, title, url) {
  // When the server changes the page, Streamlit can write that page's query first, into the address of this one.
  const early = addressedAfter === actions && url.search === location.search ? lastQuery : null;
  if (early && !early.isEntry) replaceState(history.state, "", early.before);
  // A page that is left before the server has completed its address would be empty on the way back. See visit.py.
  if (!location.search) replaceState(history.state, "", "?resume=true");
  (early?.isEntry ? replaceState : pushState)(state, title, url);
  isArriving = true;
  lastQuery = null;
}

function changeQuery(state, title, url) {
  const isSameStep = isArriving || (addressedAfter === actions && addsTo(url));
  lastQuery = { before: location.href, isEntry: !isSameStep };
  (isSameStep ? replaceState : pushState)(state, title, url);
}

history.pushState = (state, title, address) => {
  const url = new URL(address, location.href);
  (url.pathname === location.pathname ? changeQuery : goToPage)(state, title, url);
  addressedAfter = actions;
};

// See serving/tab_memory.py. A link that is followed starts afresh.
if (isFollowedLink) keep("memory", null);
tab.remember = ({ memory }) => keep("memory", memory);
window.WebSocket = new Proxy(WebSocket, {
  construct(Socket, [address, ...rest]) {
    const url = new URL(address, location.href);
    if (recall("memory")) url.searchParams.set("tab", recall("memory"));
    return new Socket(url.href, ...rest);
  },
});
