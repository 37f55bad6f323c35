"""The app's entry point: navigation, and the server around it."""

import streamlit as st

from pages.parts import runs, server, show
from synwmd_core.figures.scripts import web_text
from synwmd_core.support.paths import app_root

PAGES = {
    "": {"compare": "compare_arrows", "documents": "difference", "tour": "slideshow"},
    "Score and evaluate": {"dataset": "table_rows", "methods": "stacked_bar_chart", "benchmarks": "speed"},
    "Label as a team": {"annotate": "edit_note", "review": "fact_check"},
}


def main() -> None:
    logo = web_text("logo.svg")
    st.set_page_config(page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    show.styles("theme.css", "app.css")
    server.watch_sign_in()
    pages = {
        group: [
            st.Page(app_root() / "pages" / f"{name}.py", title=name.title(), icon=f":material/{icon}:")
            for name, icon in icons.items()
        ]
        for group, icons in PAGES.items()
    }
    page = st.navigation(pages, position="top")
    runs.page(page.title.lower(), page.run)


# With navigation inside main(), a deep link to a just-started server still passes through this file.
app = st.App(main, **server.options())
