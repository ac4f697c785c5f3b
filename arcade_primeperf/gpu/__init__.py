"""Buffers, targets, state and timers. All raw GL is here."""
