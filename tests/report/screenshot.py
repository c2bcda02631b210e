"""`python -m tests.report.screenshot PAGE PNG [WIDTH HEIGHT]`: the top of a report's page."""

import sys
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.report.browser import browser


def main(page, image, width=1280, height=1400):
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile, browser(profile) as tab:
        tab.send("Emulation.setScrollbarsHidden", hidden=True)
        tab.open(Path(page), int(width), int(height))
        tab.wait_for("document.querySelector('#card h3')")
        Path(image).write_bytes(b64decode(tab.send("Page.captureScreenshot")["data"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
