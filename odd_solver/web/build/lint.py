"""`python -m odd_solver.web.build.lint`: lints and type-checks the JavaScript."""

import shutil
import sys
import tempfile
from pathlib import Path

from odd_solver.web.build.tools import WEB, BuildError, fetch_node_modules, run
from odd_solver.web.build.typescript import write_types


def check_javascript() -> None:
    """Check a copy of the sources, since the tools need `node_modules` and the generated types beside them."""
    node_modules = fetch_node_modules()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(WEB, Path(scratch) / "web", ignore=shutil.ignore_patterns("node_modules")))
        run("node", node_modules / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings", "--colors=off", folder=copy)
        (copy / "node_modules").symlink_to(node_modules)
        write_types(node_modules, copy / "client" / "operations.d.ts")
        for project in ("tsconfig.json", "tsconfig.page.json"):
            run("node", node_modules / "typescript/bin/tsc", "--project", project, folder=copy)


if __name__ == "__main__":
    try:
        check_javascript()
    except BuildError as error:
        sys.exit(f"error: {error}")
