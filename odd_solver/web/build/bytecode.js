// Imports the solver under Pyodide, so that every module it uses is compiled by the Python that will run it.
// Usage: node bytecode.js PYODIDE STAGE. STAGE has a folder for each archive, and gains `__pycache__` folders.

import { pathToFileURL } from "node:url";

const [pyodideFolder, stage] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`).href);
// The bytecode is smaller without the columns that tracebacks underline.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/stage", stage);
pyodide.runPython(`
import compileall, pathlib, py_compile, sys, zipfile

sys.dont_write_bytecode = False
sys.path += [str(folder) for folder in pathlib.Path("/stage").iterdir() if folder.name != "stdlib"]
compileall.compile_dir("/stage/solver", quiet=1)

from odd_solver.service.dispatch import answer, list_operations
import odd_solver.web.hosted.host

list_operations()
assert "error" not in answer({"op": "cards"})
for module in list(sys.modules.values()):
    _, in_stdlib, name = (getattr(module, "__file__", None) or "").partition(".zip/")
    if in_stdlib:
        py_compile.compile(f"/stage/stdlib/{name}", doraise=True)
import networkx
`);
