"""What stands in, inside the browser, for threads, files, sockets and Numba."""
