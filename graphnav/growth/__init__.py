"""EvoCut, the models it is compared with, and degree fitting."""
