import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from benchmarks.performance.browser import running_app
from tests.browser.widgets import go_to


def test_the_wheel_serves_the_whole_app_from_another_folder(page, tmp_path, pytestconfig):
    pip, site = [sys.executable, "-m", "pip", "--quiet"], tmp_path / "site"
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, pytestconfig.rootpath], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert {name.split("/")[0].split("-")[0] for name in zipfile.ZipFile(wheel).namelist()} == {"synwmd", "synwmd_core"}
    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)
    # The checkout is on the path too, through the editable install, and must not be what answers.
    script = f"""
import sys
sys.path[:] = [{str(site)!r}, *(entry for entry in sys.path if entry != {str(pytestconfig.rootpath)!r})]
from synwmd_core.cli.main import main
main()
"""
    with running_app(command=[sys.executable, "-c", script]) as server:
        page.goto(server.url)
        expect(page.locator('[data-chart="plan"][data-drawn]')).to_be_visible()
        for name in ("Documents", "Methods", "Dataset", "Annotate", "Review", "Tour", "Benchmarks"):
            go_to(page, name)
            assert page.locator(".sw-error").count() == 0
