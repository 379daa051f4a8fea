"""The edition that needs no server: the same pages and services, run by Pyodide in a web worker."""
