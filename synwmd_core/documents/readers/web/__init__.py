"""HTML and Markdown. Whatever the source holds is read as text, known to be inert or formatting, or left over.

- ``reading``: ``read_html``, which walks the elements. Start here.
- ``markdown``: renders Markdown to HTML, with what the rendering would drop, and reads that.
- ``source``: a page's encoding, and the limits on its tags.
- ``writing``: puts the text into the outline, and the leftovers of each element onto its text.
- ``elements``: the elements and attributes that are known. Add a harmless one here.
- ``accounts``: an element's style, look and leftovers, worked out once for all that are alike.
- ``attributes``: what is left over of an element's attributes, and of the page's head.
- ``lists``, ``grids``, ``controls``: the labels of items, the places of cells, and the text of forms and formulas.

CSS:

- ``properties``: the declarations that are known. Add a harmless one here.
- ``stylesheets``: the page's rules, and the elements that each may hit.
- ``cascade``: the ``Style`` of one element, from all that is declared for it.
- ``looks``: how text looks inside its elements, and whether it can be seen.
"""
