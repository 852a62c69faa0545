// Compiles the Python in a folder with the same Python that will run it: node compile.mjs PYODIDE FOLDER
import { pathToFileURL } from "node:url";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`).href);
const python = await loadPyodide();
python.mountNodeFS("/bundles", folder);
python.runPython(`
import compileall
from py_compile import PycInvalidationMode
undated = PycInvalidationMode.UNCHECKED_HASH
assert compileall.compile_dir("/bundles", legacy=True, quiet=1, optimize=2, stripdir="/bundles", invalidation_mode=undated)
`);
