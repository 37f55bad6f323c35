// The Streamlit side of documents.js and documents-review.js, which are put in front of this.
// The markup was escaped on the server.
const isTyping = () => document.activeElement.matches("textarea, input[type=text]");

export default function ({ data, parentElement, setTriggerValue }) {
  const host = parentElement.querySelector(".sw-host") ?? parentElement.appendChild(document.createElement("div"));
  host.className = "sw-host";
  host.open = (place) => setTriggerValue("opened", place);

  function draw() {
    if (host.dataset.shows === data.edition) return;
    // New results must not take a comment's box away from under the reviewer's hands.
    if (host.querySelector("textarea:focus") && host.dataset.work === data.id) return;
    const top = () => host.querySelector("[aria-current]")?.getBoundingClientRect().top;
    const before = top();
    host.reader?.close();
    Object.assign(host.dataset, { shows: data.edition, work: data.id });
    host.innerHTML = data.markup;
    host.reader = readDocuments(host, { memory: data.id, onOpen: (place) => host.open(place) });
    reviewDocuments(host.reader, reviewOf(data.id));
    if (before > 0 && before < innerHeight && top()) host.closest("[data-testid=stMain]")?.scrollBy(0, top() - before);
  }

  draw();
  host.draw = draw;
  if (!host.listens) host.addEventListener("focusout", () => setTimeout(() => host.isConnected && host.draw(), 300));
  host.listens = true;
  if (data.jump && host.jump !== data.jump.join()) {
    host.jump = data.jump.join();
    // What stands above is still being laid out.
    for (const wait of [0, 400]) setTimeout(() => isTyping() || host.reader.goToMatch(data.jump[0]), wait);
  }
  return () => {
    host.reader.close();
    host.draw = () => {};
    delete host.dataset.shows;
  };
}
