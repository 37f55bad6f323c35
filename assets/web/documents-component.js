// The Streamlit side of documents.js, which is put in front of this. The markup was escaped on the server.
export default function ({ data, parentElement, setTriggerValue }) {
  const host = parentElement.querySelector(".sw-host") ?? parentElement.appendChild(document.createElement("div"));
  host.className = "sw-host";
  if (host.dataset.shows !== data.id) {
    host.reader?.close();
    host.dataset.shows = data.id;
    host.innerHTML = data.markup;
    host.reader = readDocuments(host, { memory: data.id, onOpen: (place) => host.open(place) });
  }
  host.open = (place) => setTriggerValue("opened", place);
  if (data.jump && host.jump !== data.jump.join()) {
    host.jump = data.jump.join();
    // What stands above is still being laid out.
    for (const wait of [0, 400]) setTimeout(() => host.reader.go(data.jump[0]), wait);
  }
  return () => {
    host.reader.close();
    delete host.dataset.shows;
  };
}
