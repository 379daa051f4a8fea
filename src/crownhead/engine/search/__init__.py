"""The compiled search. Importing any module here loads Numba."""
