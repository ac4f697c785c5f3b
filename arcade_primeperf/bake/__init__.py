"""Pixels made on the CPU: icons, text and mip chains."""
