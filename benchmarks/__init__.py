"""Every speed and quality goal, measured beside its peer in one run. `make bench` runs them."""
