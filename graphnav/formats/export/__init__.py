"""Writers for each export format."""
