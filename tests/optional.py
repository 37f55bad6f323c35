"""What some tests need besides `make install`. Without it they skip, and with CI=true they fail."""

import os
import shutil
import subprocess

import pytest

from synwmd_core.models.embeddings import transformer

IS_CI = os.environ.get("CI") == "true"
needs_torch = pytest.mark.skipif(
    not transformer.is_installed() and not IS_CI,
    reason=f"the optional extra is not installed: {transformer.INSTALL_COMMAND}",
)


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or (pytest.fail if IS_CI else pytest.skip)(f"{name} is not installed")


def saved_by_libreoffice(path, ending):
    folder = path.parent / "libreoffice"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", ending, "--outdir", folder, path]
    subprocess.run(command, check=True, capture_output=True)
    return folder / f"{path.stem}.{ending}"
