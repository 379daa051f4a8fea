// Compiles folders of Python to bytecode with the browser's own Python: node compile.mjs PYODIDE FOLDER.
// Compiling on each start would take longer than all the rest of starting.
import { pathToFileURL } from "node:url";

const [indexURL, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`).href);
const python = await loadPyodide({ indexURL });
python.mountNodeFS("/work", folder);
const isCompiled = python.runPython(`
import compileall, py_compile
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
compileall.compile_dir("/work", quiet=1, legacy=True, optimize=2, stripdir="/work", invalidation_mode=unchecked)
`);
process.exit(isCompiled ? 0 : 1);
