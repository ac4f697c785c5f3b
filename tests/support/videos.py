"""Tiny videos, and waiting for their frames."""

import threading
import time
from fractions import Fraction

import av
import numpy as np
from maps import BLUE, GREEN, RED, YELLOW

COLORS = RED, GREEN, BLUE, YELLOW
CODECS = {"vp9.webm": "libvpx-vp9", "vp8.webm": "libvpx", "h264.mp4": "libx264"}


def save_video(path, colors=COLORS, size=(32, 32), *, alpha=False, starts=None, matrix=None, turn=0):
    """Ten frames a second, or at `starts` in tenths. With `alpha`, the right half is clear."""
    codec = CODECS.get(path.name, "libx264" if path.suffix == ".mp4" else "libvpx-vp9")
    with av.open(path, "w") as file:
        fast = {} if codec == "libx264" else {"auto-alt-ref": "0", "deadline": "realtime"}
        stream = file.add_stream(codec, 10, {"g": "12", "crf": "10"} | fast)
        coder = stream.codec_context
        coder.width, coder.height, coder.pix_fmt = *size, "yuva420p" if alpha else "yuv420p"
        if matrix:
            coder.colorspace = 1  # BT.709
        if turn:
            stream.set_display_rotation(turn)
        for index, color in enumerate(colors):
            pixels = np.full((size[1], size[0], 4), (*color, 255), np.uint8)
            pixels[:, size[0] // 2 :, 3] = 0 if alpha else 255
            frame = av.VideoFrame.from_ndarray(pixels, "rgba")
            frame = frame.reformat(format=coder.pix_fmt, dst_colorspace=matrix)
            frame.pts, frame.time_base = starts[index] if starts else index, Fraction(1, 10)
            file.mux(stream.encode(frame))
        file.mux(stream.encode())
    return path


def wait_until(is_done):
    """The limit only keeps a failure from hanging."""
    for _ in range(10_000):
        if is_done():
            return
        time.sleep(0.002)
    raise AssertionError("it never happened")


def settle(*sprites):
    """Wait until each shows the frame for its time."""

    def is_due(sprite):
        sprite.update_animation(0)
        return sprite.texture.image_data.covers(round(sprite._player.time * 1e6))

    wait_until(lambda: all([is_due(sprite) for sprite in sprites]))  # noqa: C419


def color_of(sprite):
    return sprite.texture.image.getpixel((2, 2))[:3]


def is_near(color, wanted, within=6):
    return abs(np.subtract(color, wanted)).max() <= within


def decoders():
    return {thread for thread in threading.enumerate() if thread.name == "primeperf video"}
