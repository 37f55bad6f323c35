from axe_playwright_python.sync_playwright import Axe

OUR_MARKUP = "[data-testid=stHtml], [data-testid^=stBidiComponent]"


def serious_faults(page):
    """What axe-core finds in our own markup; Streamlit's frame is not ours to change."""
    found = Axe().run(page, context=OUR_MARKUP).response
    assert found["passes"]
    return [
        (fault["id"], node["html"][:200], node["failureSummary"])
        for fault in found["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
