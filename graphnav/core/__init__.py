"""The graph and its adjacency, random numbers, compiling, threads and progress."""
