"""The options that commands share, and how results are printed."""
