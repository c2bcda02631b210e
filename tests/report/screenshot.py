"""`python -m tests.report.screenshot PAGE PNG [WIDTH]`: a page, down to its explorer."""

import sys
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.report.browser import browser


def main(page, image, width=1400):
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile, browser(profile) as tab:
        tab.send("Emulation.setScrollbarsHidden", hidden=True)
        tab.open(Path(page), int(width), height=3000)
        tab.wait_for("document.querySelector('#card h3')")
        height = tab.evaluate("document.querySelector('#explore').getBoundingClientRect().bottom")
        clip = {"x": 0, "y": 0, "width": int(width), "height": height + 24, "scale": 1}
        shot = tab.send("Page.captureScreenshot", clip=clip)
        Path(image).write_bytes(b64decode(shot["data"]))


if __name__ == "__main__":
    main(*sys.argv[1:])
