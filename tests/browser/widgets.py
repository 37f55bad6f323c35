import re

from playwright.sync_api import expect


def choose(page, label, option):
    """By keyboard, and again if need be: an open list closes when the page scrolls or grows."""
    box, first = page.get_by_role("combobox", name=label), page.get_by_role("option").first
    for attempts_left in reversed(range(10)):
        box.scroll_into_view_if_needed()
        box.fill("")
        box.fill(option)
        try:
            expect(first).to_contain_text(option, timeout=3000)
            box.press("Enter")
            expect(first).to_be_hidden(timeout=3000)
            box.blur()
            expect(box).to_have_value(re.compile(re.escape(option)), timeout=3000)
        except AssertionError:
            if not attempts_left:
                raise
        else:
            return
