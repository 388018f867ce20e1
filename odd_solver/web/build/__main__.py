"""`python -m odd_solver.web.build OUT`."""

import argparse
import sys
import tempfile
from pathlib import Path

from odd_solver.web.build.package import assemble_package, pack_package
from odd_solver.web.build.site import check_site_folder, write_site
from odd_solver.web.build.tools import BuildError, fetch_node_modules, find_cache, require_tools


def build(output: Path) -> None:
    """Write the npm package and the site into a folder, in place of those of an earlier build."""
    require_tools()
    check_site_folder(output / "site")
    output.mkdir(parents=True, exist_ok=True)
    print(f"Building. The first build takes some minutes, and keeps its downloads in {find_cache()}", flush=True)
    node_modules = fetch_node_modules()
    with tempfile.TemporaryDirectory() as scratch:
        package = Path(scratch) / "package"
        assemble_package(node_modules, package)
        print(f"Wrote {pack_package(package, output)}", flush=True)
        write_site(node_modules, package, output / "site")
        print(f"Wrote {output / 'site'}")


def main() -> None:
    """Run the build that the command line asks for."""
    parser = argparse.ArgumentParser("python -m odd_solver.web.build", description=build.__doc__)
    parser.add_argument("output", metavar="OUT", type=Path, help="the folder to write into")
    try:
        build(parser.parse_args().output.resolve())
    except (BuildError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
