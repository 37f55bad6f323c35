"""Every chart and slide shows each change of meaning as it opens, and says no more than the verdict."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import wait_until_drawn
from benchmarks.performance.layout import measure
from benchmarks.quality.meaning_data import revisions
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.sankey import sankey_chart
from synwmd_core.figures.pair.trees import tree_charts
from synwmd_core.figures.pair.words import sides
from synwmd_core.figures.report import html_report
from synwmd_core.figures.scripts import web_text
from synwmd_core.figures.tour.pair_slides import PAIR_SLIDES
from synwmd_core.figures.tour.slides import Question
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.comparison import compare_pair
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from tests.browser.widgets import chart, open_pair
from tests.long_pairs import PAIRS

MAGENTA = "rgb(163, 19, 124)"
DRINKING = (
    "Police said that the driver had been drinking at a bar before he crashed his truck into a bakery on Tuesday."
)
NAMED_CASES = [
    (DRINKING, DRINKING.replace("had been", "had not been")),
    ("The tenant pays the landlord.", "The landlord pays the tenant."),
    ("Pay the invoice within 30 days.", "Pay the invoice within one month."),
]
# The frames that the app gives to the charts of Compare and to a slide.
DRAW = """async ([charts, caption]) => {
  for (const host of document.querySelectorAll("#host")) synwmdCharts.remove(host);
  const slide = `<div class="st-key-slide" style="display: flex; flex-direction: column">
    ${caption}<div id="host"></div></div>`;
  document.body.innerHTML = caption ? slide : '<div id="host" style="width: 1060px"></div>';
  await synwmdCharts.show(document.getElementById("host"), charts, null);
}"""
MARKED_IN_TREE = """(stage, magenta) => stage.shown.layout.nodes
  .filter((node) => node.color.border === magenta).flatMap((node) => node.label.split(/\\s+/))"""
MARKED_IN_PLAN = """(figure, magenta) => ({
  labels: [...figure.querySelectorAll(`[data-words] > text[fill="${magenta}"]`)]
    .map((text) => text.parentNode.dataset.words),
  ribbons: [...figure.querySelectorAll(".sankey-link")].filter((path) => path.style.fill === magenta)
    .flatMap((path) => path.dataset.words.split(" ")),
})"""


def words_of_changes(explanation):
    """For each material change, and each side on which it has words: those that have no counterpart, or else all."""
    both = sides(explanation)
    for change in explanation.meaning.material:
        found = []
        for place, span in enumerate((change.a, change.b)):
            words = both[place].words_in(span)
            linked = {link[place] for link in explanation.alignment}
            elsewhere = {token.norm for token in both[1 - place].parse.tokens}
            own = [
                word for word in words if word not in linked and both[place].parse.tokens[word].norm not in elsewhere
            ]
            found += [(both[place], own or words)] if words else []
        yield found


def unseen_in_trees(page, explanation):
    for change in words_of_changes(explanation):
        for side, words in change:
            stage = chart(page, f"tree-{side.name}").locator(".sw-stage")
            marked = " ".join(stage.evaluate(MARKED_IN_TREE, MAGENTA))
            if not any(side.text(word) in marked for word in words):
                yield f"{side.text(words[0])} is not marked in the tree"


def unseen_in_plan(page, explanation, said):
    marked = chart(page, "plan").evaluate(MARKED_IN_PLAN, MAGENTA)
    for change in words_of_changes(explanation):
        scored = [[side.id_of(word) for word in words if word in side.values.words] for side, words in change]
        if not any(scored):
            side, words = change[0]
            if f"leaves out “{side.text(words[0])}”" not in said:
                yield f"nothing says that the score leaves out {side.text(words[0])}"
        elif not any(word in marked["ribbons"] for words in scored for word in words):
            yield f"{scored} has no magenta ribbon"
        yield from (
            f"{words} has no marked label" for words in scored if words and not set(words) & set(marked["labels"])
        )


def test_every_change_in_100_revisions_is_seen_and_no_caption_is_surer_than_the_verdict(new_page, large_model):
    changed = [(pair.a, pair.b) for pair in revisions("dev") if not pair.kept][:90]
    kept = [(pair.a, pair.b) for pair in revisions("dev") if pair.kept][:10]
    page = new_page(viewport={"width": 1440, "height": 900})
    scorer = Scorer(Settings())
    example = compare_pair(scorer, *NAMED_CASES[1]).main
    page.set_content(html_report("", [tree_charts(example), [sankey_chart(example)]]))
    page.add_style_tag(content=web_text("tour.css"))
    faults, relations, changes = [], set(), 0
    for a, b in (*NAMED_CASES, *changed, *kept):
        comparison = compare_pair(scorer, a, b).with_meaning(MeaningOptions())
        main, meaning = comparison.main, comparison.main.meaning
        relations.add(meaning.relation)
        changes += len(meaning.material)
        slides = [make(comparison, Question()) for make in PAIR_SLIDES[2:4]]
        views = [
            (tree_charts(main), None),
            ([sankey_chart(main)], None),
            *((slide.blocks[0], slide) for slide in slides),
        ]
        for charts, slide in views:
            caption = part("slide", slide.title, slide.caption) if slide else ""
            page.evaluate(DRAW, [[own.to_dict() for own in charts], caption])
            said = slide.caption if slide else " ".join(own.note for own in charts)
            found = list(unseen_in_trees(page, main) if charts[0].kind == "tree" else unseen_in_plan(page, main, said))
            found += measure(page.locator("#host"))["faults"]
            if "meaning changes" in said and not meaning.is_changed:
                found.append(f"“{said}” is surer than {meaning.relation}")
            faults += [(a, "slide" if slide else "page", fault) for fault in found]
        says_nothing_of_it = not re.search("meaning (changes|may change)", slides[1].caption)
        assert says_nothing_of_it == (meaning.relation == "same"), slides[1].caption
    assert faults == []
    assert changes >= 90 and {"same", "unsure", "conflict"} <= relations


def open_slide(page, server, pair, step):
    page.goto(f"{server.url}/tour?{urlencode({'a': pair[0], 'b': pair[1], 'step': step})}")
    expect(page.locator(".sw-chart[data-drawn]").first).to_be_visible()
    wait_until_drawn(page)


def test_the_tour_shows_a_negation_and_lights_nothing_under_a_resting_pointer(server, new_page):
    page = new_page(viewport={"width": 1440, "height": 900})
    open_slide(page, server, NAMED_CASES[0], 3)
    assert "not" in chart(page, "tree-b").locator(".sw-stage").evaluate(MARKED_IN_TREE, MAGENTA)
    page.mouse.move(720, 420)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".sw-slide p")).to_contain_text("But the meaning changes")
    wait_until_drawn(page)
    assert chart(page, "plan").evaluate(MARKED_IN_PLAN, MAGENTA)["ribbons"]
    ribbon = chart(page, "plan").locator(".sankey-link").last
    ribbon.dispatch_event("pointerover", {"pointerType": "mouse", "bubbles": True})
    expect(page.locator(".sw-lit")).to_have_count(0)
    chart(page, "plan").locator("[data-fold]").first.hover()
    expect(page.locator(".sw-lit").first).to_be_attached()


def test_the_numbers_on_the_slide_of_moves_have_a_key(server, page):
    open_slide(page, server, PAIRS[30], 5)
    expect(chart(page, "pairing")).to_contain_text("Numbers: how far the words moved")


def test_on_a_phone_the_bar_takes_under_a_fifth_and_a_tap_opens_its_text(server, new_page):
    page = new_page(viewport={"width": 390, "height": 844})
    open_pair(page, server, *PAIRS[60])
    expect(page.locator("[data-value=relation]")).to_be_visible()
    chart(page, "plan").scroll_into_view_if_needed()
    bar = page.locator(".sw-pair-bar")
    expect(bar).to_be_visible()
    box = bar.bounding_box()
    assert box["y"] + box["height"] < 844 / 5
    text = bar.locator("p > span").first
    expect(text).to_have_css("-webkit-line-clamp", "2")
    text.click()
    assert bar.bounding_box()["height"] > box["height"]


@pytest.mark.parametrize(("width", "is_sideways"), [(1440, False), (390, True)])
def test_wide_trees_get_a_row_each_and_say_so_if_they_must_turn(server, new_page, width, is_sideways):
    things = "apples, pears, plums, cherries, lemons, limes, melons, grapes, figs and dates"
    wide = f"Yesterday, after lunch, in town, with friends, despite rain, Ann quickly bought {things} for cash at noon."
    page = new_page(viewport={"width": width, "height": 900})
    open_pair(page, server, wide, wide.replace("bought", "sold"))
    tree = chart(page, "tree-a")
    assert tree.locator(".sw-stage").evaluate("stage => stage.shown.layout.advance === Infinity") == is_sideways
    assert ("to the right of the word" in tree.inner_text()) == is_sideways
