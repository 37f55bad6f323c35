// The markup was escaped on the server.
export default function ({ data, parentElement, setTriggerValue }) {
  const host = parentElement.querySelector(".sw-host") ?? parentElement.appendChild(document.createElement("div"));
  host.className = "sw-host";
  if (host.dataset.shows !== data.id) host.innerHTML = data.markup;
  host.dataset.shows = data.id;
  host.onclick = (event) => {
    const button = event.target.closest("[data-open]");
    if (button) setTriggerValue("opened", Number(button.dataset.open));
  };
}
