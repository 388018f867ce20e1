"""The Python that runs under Pyodide, in the npm package's worker."""
