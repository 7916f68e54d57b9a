"""What both engines share, as plain functions that run in Python and compile under Numba."""
