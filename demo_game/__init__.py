"""The demo encounter, built from public names only."""
