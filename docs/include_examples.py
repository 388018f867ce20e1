"""A MkDocs hook that copies `examples/` into the site, so that a link to an example works there as in the repository."""

from pathlib import Path

from mkdocs.structure.files import File

EXAMPLES = Path(__file__).parents[1] / "examples"


def on_files(files, config):
    for path in filter(Path.is_file, sorted(EXAMPLES.iterdir())):
        files.append(File.generated(config, f"examples/{path.name}", abs_src_path=str(path)))


def on_page_markdown(markdown, **_):
    """In the site, the examples lie one folder nearer to the pages than they do in the repository."""
    return markdown.replace("../examples/", "examples/")
