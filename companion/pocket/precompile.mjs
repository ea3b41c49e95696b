// Runs precompile.py in Pyodide, since bytecode must come from the Python that will run it.
// The build copies both files into its scratch folder, beside the runtime.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "./runtime/pyodide.mjs";

try {
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/stage", fileURLToPath(new URL(".", import.meta.url)));
  pyodide.runPython(`import runpy; runpy.run_path("/stage/precompile.py", run_name="__main__")`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
