"""Compiles the C++ kernel to WebAssembly."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from odd_solver.web.build.tools import EMSCRIPTEN_VERSION, SOURCE, fetch_emscripten, make_cached, run

_SOURCES = SOURCE / "placement" / "kernel" / "src"

_COMPILE_FLAGS = ("-std=c++20", "-O3", "-DNDEBUG", "-fwasm-exceptions", "-msimd128")
_LINK_FLAGS = (
    "-O1",  # A higher level runs wasm-opt, and conda-forge's is too old for this compiler.
    "-fwasm-exceptions",
    "--no-entry",
    "-sEXPORT_ES6",
    "-sENVIRONMENT=web,worker",  # The caller passes in the module's bytes, so this works in Node too.
    "-sINCOMING_MODULE_JS_API=wasmBinary",
    "-sFILESYSTEM=0",
    "-sDYNAMIC_EXECUTION=0",
    "-sSTACK_SIZE=8MB",
    "-sALLOW_MEMORY_GROWTH",
    "-sALLOW_TABLE_GROWTH",
    "-sEXPORTED_FUNCTIONS=_odd_answer,_malloc,_free",
    "-sEXPORTED_RUNTIME_METHODS=addFunction,getValue,stackAlloc,stackRestore,stackSave,stringToNewUTF8,UTF8ToString",
)


def compile_kernel() -> Path:
    """Compile the kernel unless its source is unchanged, and return the folder of `kernel.js` and `kernel.wasm`."""
    inputs = [EMSCRIPTEN_VERSION, *_COMPILE_FLAGS, *_LINK_FLAGS]
    return make_cached("kernel", [*inputs, *sorted(_SOURCES.glob("*/*.[ch]pp"))], _compile_into)


def _compile_into(output: Path) -> None:
    compiler = fetch_emscripten()
    run(*compiler, "--version")  # The first run writes emscripten's settings, so it must be alone.

    def compile_folder(folder: Path) -> Path:
        """Compile a folder as one unit, as the native build does."""
        sources = [path for path in sorted(folder.glob("*.cpp")) if path.name != "nanobind_module.cpp"]
        unit = output.parent / f"{folder.name}.cpp"
        unit.write_text("".join(f'#include "{folder.name}/{path.name}"\n' for path in sources))
        run(*compiler, *_COMPILE_FLAGS, "-I", _SOURCES, "-c", unit, "-o", unit.with_suffix(".o"))
        return unit.with_suffix(".o")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(compile_folder, sorted({path.parent for path in _SOURCES.glob("*/*.cpp")})))
    run(*compiler, *_LINK_FLAGS, *objects, "-o", output / "kernel.js")
