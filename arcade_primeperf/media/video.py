"""Video as an animation whose frames are made as it plays, on a thread, and are dropped once shown.

Each frame is a texture of its own, as a GIF's is. So a new frame is an edit of one sprite's art, and
the change tracker, the caches and the damage pass need know nothing of video.
"""

import atexit
import io
import threading
import warnings
from collections import deque
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any
from uuid import uuid4
from weakref import WeakSet, finalize

import arcade
from arcade.texture import ImageData
from PIL import Image

from ..errors import MapWarning, one_line
from .decoder import SECOND, Decoded, Decoder
from .mipmaps import last_level, mip_chain

Source = Path | bytes

_FRAMES_AHEAD = 2
FRAMES_HELD = 16  # about as much memory as a playing video needs, with its decoder's own


def open_source(source: Source) -> IO[bytes]:
    return source.open("rb") if isinstance(source, Path) else io.BytesIO(source)


class Reel:
    """A video's file, and what all its frames share."""

    def __init__(self, source: Source, longest: float | None) -> None:
        self.source, self.longest = source, longest

    def frame_at(self, time: int) -> tuple["VideoFrame", int]:
        """One frame, and how long the file says that it lasts."""
        with open_source(self.source) as file, Decoder(file, self.longest) as decoder:
            return VideoFrame(self, decoder.frame_at(time), decoder.is_opaque), decoder.stated_length


class VideoFrame(ImageData):
    """It comes with its mip levels, which leaves the drawing thread only the upload."""

    def __init__(self, reel: Reel, decoded: Decoded, is_opaque: bool) -> None:
        size = decoded.pixels.shape[1::-1]
        super().__init__(Image.frombuffer("RGBA", size, decoded.pixels, "raw", "RGBA", 0, 1), uuid4().hex)
        self.reel, self.is_opaque, self.start, self.end = reel, is_opaque, decoded.start, decoded.end
        self.levels = mip_chain(decoded.pixels, is_opaque, last_level(*size))

    def covers(self, time: int) -> bool:
        return self.start <= time < self.end


def _texture(frame: VideoFrame) -> arcade.Texture:
    return arcade.Texture(frame, hit_box_algorithm=arcade.hitbox.algo_bounding_box)


class Video(arcade.TextureAnimation):
    """Its one keyframe is its first frame, and lasts as long as the file says that it does."""

    def __init__(self, source: Source, longest: float | None = None) -> None:
        self.reel, self.streams = Reel(source, longest), WeakSet[_Stream]()
        self.first, stated_length = self.reel.frame_at(0)
        milliseconds = max(stated_length, self.first.end, 1000) // 1000
        super().__init__([arcade.TextureKeyframe(_texture(self.first), milliseconds)])

    @property
    def pixel_count(self) -> int:
        return self.first.width * self.first.height * FRAMES_HELD

    def __reduce__(self) -> tuple[Any, ...]:
        return Video, (self.reel.source, self.reel.longest)


class _Worker(threading.Thread):
    """Decodes one frame for each request. It refers to no sprite, so it keeps none alive."""

    def __init__(self, reel: Reel) -> None:
        super().__init__(name="primeperf video", daemon=True)
        self.reel, self.is_stopped = reel, False
        self.cue = 0, 0  # the number of rewinds, and the time now
        self.requests: SimpleQueue[None] = SimpleQueue()  # safe in a finalizer, which a lock is not
        self.ready: deque[tuple[int, VideoFrame]] = deque()
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            with open_source(self.reel.source) as file, Decoder(file, self.reel.longest) as decoder:
                rewinds = end = 0
                while self.requests.get() or not self.is_stopped:
                    before, (rewinds, time) = rewinds, self.cue
                    decoded = decoder.frame_at(max(time, end) if rewinds == before else time)
                    self.ready.append((rewinds, VideoFrame(self.reel, decoded, decoder.is_opaque)))
                    end = decoded.end
        except (OSError, ValueError) as error:
            self.error = error

    def stop(self) -> None:
        self.is_stopped = True
        self.requests.put(None)


@atexit.register
def _stop_workers() -> None:
    """A thread must not be inside FFmpeg while Python shuts down."""
    for thread in threading.enumerate():
        if isinstance(thread, _Worker):
            thread.stop()
            thread.join()


class _Stream:
    """One place in a video, for all the sprites that are at it. Its thread ends when they let go of it."""

    def __init__(self, reel: Reel, time: int) -> None:
        self.time, self._rewinds, self._worker = time, 0, _Worker(reel)
        self.frame: VideoFrame | None = None
        self.texture: arcade.Texture | None = None
        self._worker.cue = 0, time
        for _ in range(_FRAMES_AHEAD):
            self._worker.requests.put(None)
        finalize(self, self._worker.stop)
        self._worker.start()

    def move_to(self, time: int) -> None:
        """Take the latest frame that is both due and ready. It never waits for one."""
        worker, frame = self._worker, None
        if time < self.time and not (self.frame and self.frame.covers(time)):
            self._rewinds += 1
        self.time, worker.cue = time, (self._rewinds, time)
        while worker.ready and (worker.ready[0][0] != self._rewinds or worker.ready[0][1].start <= time):
            rewinds, taken = worker.ready.popleft()
            frame = taken if rewinds == self._rewinds else frame
            worker.requests.put(None)
        if frame:
            self.frame, self.texture = frame, _texture(frame)
        if error := worker.error:
            name = source if isinstance(source := worker.reel.source, Path) else "an embedded video"
            worker.error = None
            warnings.warn(f"{one_line(name)}: stopped playing: {one_line(error)}", MapWarning, stacklevel=2)


def _microseconds(seconds: float) -> int:
    return max(round(seconds * SECOND), 0)


class Playhead:
    """One sprite's place in a video."""

    def __init__(self, video: Video) -> None:
        self._video, self._time = video, 0
        self._frame, self._texture = video.first, video.keyframes[0].texture
        self._stream: _Stream | None = None

    def texture_at(self, seconds: float) -> arcade.Texture:
        """The frame for that time or, until that is decoded, the last one."""
        time, stream, streams = _microseconds(seconds), self._stream, self._video.streams
        if time == self._time and self._frame.covers(time):
            return self._texture
        if stream is None or stream.time not in (self._time, time):  # another sprite has taken it elsewhere
            stream = next((each for each in streams if each.time == time), None)
            self._stream = stream = stream or _Stream(self._video.reel, time)
            streams.add(stream)
        stream.move_to(time)
        self._time = time
        if stream.frame and stream.texture:
            self._frame, self._texture = stream.frame, stream.texture
        return self._texture

    def wait_for(self, seconds: float) -> arcade.Texture:
        """The frame for that time, decoded here and now if need be."""
        time, reel = _microseconds(seconds), self._video.reel
        known = [(self._frame, self._texture), *((each.frame, each.texture) for each in self._video.streams)]
        for frame, texture in known:
            if frame and texture and frame.covers(time):
                break
        else:
            texture = _texture(frame := reel.frame_at(time)[0])
        self._time, self._frame, self._texture = time, frame, texture
        return texture

    def rest(self) -> None:
        """Let go of the decoder, until a frame is next asked for."""
        self._stream = None
