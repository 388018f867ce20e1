"""Puts the npm package together."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from odd_solver import __version__
from odd_solver.web.build.archives import pack_archives
from odd_solver.web.build.kernel import compile_kernel
from odd_solver.web.build.tools import SOURCE, WEB, run
from odd_solver.web.build.typescript import write_types

# Some static hosts give `.mjs` a type that browsers refuse to run, so those files are renamed.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}


def assemble_package(node_modules: Path, folder: Path) -> None:
    """Write the files of the package into a new folder."""
    shutil.copytree(WEB / "client", folder)
    shutil.copy(SOURCE.parent / "LICENSE", folder)
    manifest = json.loads((folder / "package.json").read_text()) | {"version": __version__}
    (folder / "package.json").write_text(json.dumps(manifest, indent=2) + "\n")

    runtime = folder / "runtime"
    with ThreadPoolExecutor() as pool:
        parts = [pool.submit(compile_kernel), pool.submit(pack_archives, node_modules)]
        write_types(node_modules, folder / "operations.d.ts")
        for part in parts:
            for file in part.result().iterdir():
                shutil.copyfile(file, runtime / file.name)
    for name, new_name in _PYODIDE_FILES.items():
        shutil.copyfile(node_modules / "pyodide" / name, runtime / new_name)

    lock = json.loads((node_modules / "pyodide" / "pyodide-lock.json").read_text())
    sizes = {file.name: file.stat().st_size for file in sorted(runtime.iterdir()) if file.suffix in (".wasm", ".zip")}
    # Without its list of packages, Pyodide cannot fetch any from another host.
    (runtime / "contents.json").write_text(json.dumps({"sizes": sizes, "lock": lock | {"packages": {}}}))


def pack_package(folder: Path, output: Path) -> Path:
    """Pack an assembled package as a `.tgz` file in the folder `output`, and return that file."""
    return output / run("npm", "pack", "--silent", "--pack-destination", output, folder=folder).strip()
