"""Packs the solver, its libraries and Python's standard library as archives for Pyodide.

The modules that the solver imports are stored as bytecode, since compiling them would take most of each start.
"""

import shutil
import tarfile
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from odd_solver.web.build.tools import HERE, SOURCE, WHEELS, fetch_wheels, make_cached, run
from odd_solver.web.hosted.host import LARGE_LIBRARIES

# Our packages that need a terminal, a server or OR-Tools, or that only build something.
_UNUSED_FOLDERS = {"cli", "terminal", "server", "cpsat", "fitting", "build", "node_modules"}
_SOLVER_SUFFIXES = (".py", ".toml", ".npz")

# Large parts of the libraries that no operation imports, as patterns for the end of a path.
_UNUSED_PARTS = (
    *("tests", "*.pyi", "*.pxd", "*.a", "*_tests.*.so", "RECORD"),
    *(f"numpy/{name}" for name in ("_core/include", "f2py", "fft", "polynomial", "random", "testing")),
    *("_pyrepl", "doctest.py", "multiprocessing", "pdb.py", "pickletools.py", "pydoc.py", "unittest", "xmlrpc"),
    *(f"encodings/{name}*" for name in ("cp[015-9]", "cp424", "iso", "koi", "mac")),
)


def pack_archives(node_modules: Path) -> Path:
    """Return a folder with `stdlib.zip`, `solver.zip`, and a `.tar.xz` file for each of the large libraries."""
    pyodide = node_modules / "pyodide"
    sources = [
        path
        for path in sorted(SOURCE.rglob("*"))
        if path.suffix in _SOLVER_SUFFIXES and _UNUSED_FOLDERS.isdisjoint(path.relative_to(SOURCE).parts)
    ]

    def pack(output: Path) -> None:
        stage = output.parent / "stage"
        _unpack_used_parts(pyodide / "python_stdlib.zip", stage / "stdlib")
        for wheel in fetch_wheels().glob("*.whl"):
            name = wheel.name.partition("-")[0]
            _unpack_used_parts(wheel, stage / (name if name in LARGE_LIBRARIES else "solver"))
        for source in sources:
            copy = stage / "solver" / source.relative_to(SOURCE.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy)
        run("node", HERE / "bytecode.js", pyodide, stage)
        for folder in stage.iterdir():
            _replace_source_with_bytecode(folder)
            _write_archive(folder, output)

    names = [path.relative_to(SOURCE).as_posix() for path in sources]
    recipe: list[str | Path] = [Path(__file__), HERE / "bytecode.js", pyodide / "package.json", *WHEELS]
    return make_cached("archives", [*recipe, *names, *sources], pack)


def _unpack_used_parts(zip_file: Path, folder: Path) -> None:
    def is_used(name: str) -> bool:
        paths = [Path(name), *Path(name).parents[:-1]]
        return ".dist-info/licenses/" in name or not any(path.match(part) for path in paths for part in _UNUSED_PARTS)

    with ZipFile(zip_file) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if is_used(name)])


def _replace_source_with_bytecode(folder: Path) -> None:
    for compiled in list(folder.rglob("__pycache__/*.pyc")):
        source = compiled.parent.parent / f"{compiled.name.partition('.')[0]}.py"
        # The header holds the time of the build. Nothing reads it once the source is gone, so it is cleared.
        bytecode = compiled.read_bytes()
        source.with_suffix(".pyc").write_bytes(bytecode[:4] + bytes(12) + bytecode[16:])
        compiled.unlink()
        source.unlink()


def _write_archive(folder: Path, output: Path) -> None:
    """Write no dates, so that an archive changes only with its contents.

    What every start needs is a zip file, which is quicker to open. The rest is packed as xz, which is smaller.
    """
    paths = sorted(filter(Path.is_file, folder.rglob("*")))
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    if folder.name in LARGE_LIBRARIES:
        with tarfile.open(output / f"{folder.name}.tar.xz", "w:xz") as tar:
            for name, content in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(content)
                tar.addfile(entry, BytesIO(content))
    else:
        with ZipFile(output / f"{folder.name}.zip", "w") as archive:
            for name, content in files.items():
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
