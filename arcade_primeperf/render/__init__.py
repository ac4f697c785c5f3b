"""Drawing. Start with `frame.py`. Each folder is one feature, with its shaders."""
