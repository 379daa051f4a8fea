"""The compiled evaluations. Importing any module here loads Numba."""
