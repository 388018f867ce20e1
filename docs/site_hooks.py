"""Adapts the pages and the docstrings, which are written to be read in the repository, for the MkDocs site."""

import re
from pathlib import Path

from griffe import Extension
from mkdocs.structure.files import File

EXAMPLES = Path(__file__).parents[1] / "examples"


def on_files(files, config):
    """Copy the examples into the site, so that the links to them work."""
    for path in filter(Path.is_file, sorted(EXAMPLES.iterdir())):
        files.append(File.generated(config, f"examples/{path.name}", abs_src_path=str(path)))


def on_page_markdown(markdown, **_):
    """Point the links at those copies, and show each doctest as it looks at a Python prompt."""
    markdown = markdown.replace("../examples/", "examples/")
    return markdown.replace("```python\n>>>", "```pycon\n>>>").replace("<BLANKLINE>", "")


class FenceDoctests(Extension):
    """Marks the doctests in docstrings as code. Markdown would read their `>>>` as a quotation."""

    def on_instance(self, *, obj, **_):
        if obj.docstring:
            obj.docstring.value = re.sub(r"(?m)^>>>.*(\n.+)*", "```pycon\n\\g<0>\n```", obj.docstring.value)
