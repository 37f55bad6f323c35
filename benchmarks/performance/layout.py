"""A drawn chart or slide in the browser: what overflows, is cut off or overlaps, and its smallest type."""

from typing import Any

from playwright.sync_api import Locator, Page

_MEASURE = """root => {
  const faults = [], sizes = [], frame = root.getBoundingClientRect();
  for (const box of [root, ...root.querySelectorAll(".sw-stage")]) {
    const hidden = Math.max(box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight);
    if (hidden > 1) faults.push(`${box.className} overflows by ${hidden}`);
  }
  const labels = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const holder = walker.currentNode.parentElement, text = walker.currentNode.data.trim();
    if (!text || !holder.checkVisibility() || holder.closest("style")) continue;
    const own = holder.getBoundingClientRect(), stage = holder.closest(".sw-stage");
    if (!own.width) continue;
    const size = parseFloat(getComputedStyle(holder).fontSize);
    // A line's box is taller than its letters. A slanted one says nothing of where they are.
    const turn = Number(holder.getAttribute("transform")?.match(/rotate\\((-?[\\d.]+)/)?.[1] ?? 0);
    const [x, y] = turn ? [0.3 * size, 1] : [1, 0.3 * size];
    const box = { left: own.left + x, right: own.right - x, top: own.top + y, bottom: own.bottom - y };
    const mayOverlap = !stage || turn % 90 !== 0;
    labels.push({ text, size, holder, mayOverlap, ...box, limit: stage?.getBoundingClientRect() ?? frame });
  }
  for (const { network } of root.querySelectorAll(".sw-stage")) {
    const limit = network?.canvas.frame.getBoundingClientRect();
    for (const { options, shape, x, y } of Object.values(network?.body.nodes ?? {})) {
      if (!options.label) continue;
      const [centre, scale] = [network.canvasToDOM({ x, y }), network.getScale()];
      const [across, down] = [shape.width, shape.height].map((length) => (length * scale) / 2 - 1);
      const [left, top] = [limit.left + centre.x - across, limit.top + centre.y - down];
      const box = { left, top, right: left + 2 * across, bottom: top + 2 * down };
      labels.push({ text: options.label, size: options.font.size * scale, ...box, limit });
    }
  }
  labels.forEach((one, place) => {
    const { limit } = one;
    sizes.push(one.size);
    const beyond = [limit.left - one.left, one.right - limit.right, limit.top - one.top, one.bottom - limit.bottom];
    if (Math.max(...beyond) > 1) faults.push(`${one.text} is cut off`);
    for (const other of one.mayOverlap ? [] : labels.slice(0, place)) {
      const meets = [[one, other], [other, one]].every(([x, y]) => x.left < y.right && x.top < y.bottom);
      const isOneText = one.holder && (one.holder.contains(other.holder) || other.holder?.contains(one.holder));
      if (meets && !other.mayOverlap && !isOneText) faults.push(`${one.text} overlaps ${other.text}`);
    }
  });
  let [top, bottom] = [Infinity, 0];
  for (const item of root.querySelectorAll("h1, p, .sw-stage > *")) {
    const own = item.getBoundingClientRect();
    [top, bottom] = [Math.min(top, own.top), Math.max(bottom, own.bottom)];
  }
  return { faults, smallest: Math.min(...sizes), filled: (bottom - top) / frame.height };
}"""
_TREES_IN_VIEW = """() => {
  const trees = [...document.querySelectorAll(".sw-stage")].filter((stage) => stage.network);
  const boxes = trees.map((tree) => tree.getBoundingClientRect());
  const needed = Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
  const covers = [...document.querySelectorAll('[data-testid="stHeader"], .sw-pair-bar')];
  return [trees.length, needed <= innerHeight - covers.reduce((sum, cover) => sum + cover.offsetHeight, 0)];
}"""


def measure(part: Locator) -> dict[str, Any]:
    return dict(part.evaluate(_MEASURE))


def page_height(page: Page) -> int:
    return int(page.get_by_test_id("stMain").evaluate("main => main.scrollHeight"))


def trees_drawn(page: Page) -> tuple[int, bool]:
    """How many vis-network draws, and whether the window holds them together below its bars."""
    count, fit = page.evaluate(_TREES_IN_VIEW)
    return count, fit
