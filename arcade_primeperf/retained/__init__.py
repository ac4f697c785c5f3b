"""Keeps a table's picture from frame to frame, so that only what changed is drawn again."""
