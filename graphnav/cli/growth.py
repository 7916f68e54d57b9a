"""Commands for balls, pulling power and EvoCut growth."""
