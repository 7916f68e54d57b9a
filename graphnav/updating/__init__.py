"""Networks that change: updates from tables, edits in Browser, and copies that follow their source."""
