// The Tour's keys, as a clicker sends them, and its button for the full screen.
export default function ({ parentElement }) {
  const MOVES = { " ": "next", PageDown: "next", ArrowRight: "next", PageUp: "back", ArrowLeft: "back" };
  const button = parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  const label = () => (button.textContent = document.fullscreenElement ? "Leave full screen" : "Full screen");
  Object.assign(button, { type: "button", className: "sw-full-screen", hidden: !document.fullscreenEnabled });
  button.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  label();

  const listening = new AbortController();
  const onKey = (event) => {
    const move = event.key === " " && event.shiftKey ? "back" : MOVES[event.key];
    // A closed list of stories keeps the focus after a choice, but takes no keys.
    const isTyping = event.target.closest?.('textarea, [role="dialog"], input:not([aria-expanded="false"])');
    if (!move || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.target.matches?.("input")) event.target.blur();
    if (event.type === "keydown") document.querySelector(`.st-key-tour-${move} button`)?.click();
  };
  for (const type of ["keydown", "keyup"]) addEventListener(type, onKey, { capture: true, signal: listening.signal });
  // A clicked button would keep the focus: the browser may press it again on Space, and a disabled one swallows keys.
  const letGo = ({ detail, target }) => detail && target.closest?.(".st-key-tour-back button, .st-key-tour-next button")?.blur();
  addEventListener("click", letGo, { signal: listening.signal });
  document.addEventListener("fullscreenchange", label, { signal: listening.signal });
  // Streamlit runs this again without a clean-up when it draws the bar anew.
  window.synwmdPresenter?.abort();
  window.synwmdPresenter = listening;
  return () => listening.abort();
}
