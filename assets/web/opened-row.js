// Brings the row that the visitor had opened back into view. Charts above it grow as they are drawn, so it follows.
export default function ({ data }) {
  const following = new AbortController();
  const show = () => (document.querySelector(".sw-opened") ?? document.querySelector(`[data-chart="${data.chart}"]`))?.scrollIntoView({ block: "center" });
  const watcher = new ResizeObserver(show);
  const stop = () => {
    watcher.disconnect();
    following.abort();
  };
  watcher.observe(document.querySelector('[data-testid="stMainBlockContainer"]'));
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, stop, { capture: true, passive: true, signal: following.signal });
  return stop;
}
