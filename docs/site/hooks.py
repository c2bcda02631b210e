"""mkdocs hooks. The site mirrors the repository, so one relative link serves both."""

import re
from pathlib import Path

from mkdocs.structure.files import File, Files, set_exclusions

ROOT = Path(__file__).parents[2]
PUBLISHED = (
    "README.md",
    "CHANGELOG.md",
    "docs/*",
    "docs/site/*.css",
    "config/**/*",
    "envs/*",
    "reports/papers/**/*",
)


def on_files(files, config):
    of_the_theme = [file for file in files if file.src_dir != config.docs_dir]
    paths = sorted(path for pattern in PUBLISHED for path in ROOT.glob(pattern) if path.is_file())
    own = [
        File(str(path.relative_to(ROOT)), str(ROOT), config.site_dir, config.use_directory_urls)
        for path in paths
    ]
    set_exclusions(files := Files([*of_the_theme, *own]), config)
    return files


def on_page_content(html, **_):
    """GitHub drops the backslash of a bar that is escaped in a table's code. Markdown does not."""
    return re.sub(r"<td.*?</td>", lambda cell: cell[0].replace("\\|", "|"), html)
