"""The pieces that the pages are made of. docs/architecture.md has their rules, under "The pages' state".

What every page stands on:

- ``visit``: one tab's state and its address. No other module touches Streamlit's session state. Start here.
- ``state``: the pair and the settings that all pages share, and how a visitor changes them.
- ``runs``: what happens around each run of a page or a fragment.
- ``show``: puts text, charts and download buttons on a page.
- ``boxes``: text boxes, whose typing no run can undo.
- ``choices``: all other widgets, which show a value that is kept elsewhere.
- ``jobs``: waiting for background work, and showing its progress.
- ``server``: joins the core's gate and routes to Streamlit's server.
- ``internals``: the private names of Streamlit's that we use.

What several pages show:

- ``pair``: the two sentence boxes, and the comparison of what is in them.
- ``examples``: the bundled example texts.
- ``controls``: the sidebar's settings. ``setting_files`` loads and saves them.
- ``language``: choosing the texts' languages.
- ``meaning``: running the meaning check, and downloading its model.
- ``terms``: the visitor's glossary.
- ``encodings``: choosing a text file's encoding.
- ``holdings``: listing and deleting a visitor's work.

What belongs to one page:

- ``compare``, ``documents``, ``dataset``: a package for each of those pages.
- ``annotation``: the package for Annotate and Review.
- ``presenting``: the Tour's step and its control bar.
"""
