"""SpriteList subclasses and their renderers: where objects meet passes."""
