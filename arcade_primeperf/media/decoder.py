"""A WebM or MP4 file's frames, through PyAV."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import numpy as np

from ..errors import Limit
from ..geometry.arrays import Array

FRAME_PIXELS = Limit(8192 * 4320, "pixels in a frame of video")
SECOND = 1_000_000  # times are whole microseconds, so that one frame ends just where the next starts
_FARTHEST_SKIP = 2 * SECOND  # to go further ahead, seeking is cheaper than decoding
_USUAL_RATE, _LEAST_FOR_THREADS = 30, 1_000_000  # frames in a second; pixels
_ALPHA_DECODERS = {"vp8": "libvpx", "vp9": "libvpx-vp9"}  # FFmpeg's own drop the alpha


def container_of(file: IO[bytes]) -> str | None:
    """FFmpeg's name for the format of a video, by its first bytes. None for any other file."""
    start = file.read(12)
    file.seek(0)
    if start[:4] == b"\x1a\x45\xdf\xa3":
        return "matroska"
    return "mp4" if start[4:8] == b"ftyp" and start[8:11] != b"avi" else None  # AVIF is an image


class Decoded(NamedTuple):
    pixels: Array  # RGBA
    start: int
    end: int


class Decoder:
    """The frames of an endless loop of a video. A `with` block closes it; any failure is an OSError.

    FFmpeg gets an open file and a fixed format, and may use no protocol. So neither a name nor a playlist
    can lead it to another file, or to the network.
    """

    def __init__(self, file: IO[bytes], longest: float | None) -> None:
        """Frames with twice the `longest` side that they need, or more, are shrunk."""
        try:
            import av
            from av.video.reformatter import VideoReformatter
        except ImportError as error:
            raise OSError('video needs PyAV: pip install "arcade_primeperf[video]"') from error
        self._errors, self._reformatter = av.FFmpegError, VideoReformatter()
        if not (kind := container_of(file)):
            raise OSError("not a WebM or MP4 video")
        with self._failing():
            self._container = av.open(file, "r", kind, container_options={"protocol_whitelist": "none"})
        if not self._container.streams.video or not self._container.streams.video[0].codec_context:
            raise OSError("it has no video that can be decoded")
        self._stream = stream = self._container.streams.video[0]
        self._codec: Any = stream.codec_context
        FRAME_PIXELS.check(pixels := self._codec.width * self._codec.height)
        tags = {name.lower(): value for name, value in stream.metadata.items()}
        if tags.get("alpha_mode") == "1" and self._codec.name in _ALPHA_DECODERS:
            self._codec = av.CodecContext.create(_ALPHA_DECODERS[self._codec.name], "r")
        self._codec.options = {"max_pixels": str(FRAME_PIXELS.most)}  # a later frame may be larger
        self._codec.thread_type = "AUTO"
        self._codec.thread_count = 0 if pixels > _LEAST_FOR_THREADS else 1  # 0 is one for each core
        self._tick = (stream.time_base or 0) * SECOND
        self._step = max(round(SECOND / (stream.guessed_rate or _USUAL_RATE)), 1)
        self.stated_length = self._container.duration or 0  # a recording may state none
        self._length = 0  # known once the last frame has been met
        with self._failing():
            self._start_decoding()
        self._origin = self._shown.pts
        shrink = max(int(max(self._shown.width, self._shown.height) // longest), 1) if longest else 1
        self._size = [-(-side // shrink) for side in (self._shown.width, self._shown.height)]
        self.is_opaque = not any(component.is_alpha for component in self._shown.format.components)

    def __enter__(self) -> "Decoder":
        return self

    def __exit__(self, *details: object) -> None:
        self._frames.close()
        self._container.close()

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except self._errors as error:
            raise OSError(f"the video is damaged: {error.strerror}") from error

    def _start_decoding(self) -> None:
        self._frames = _frames(self._container.demux(self._stream), self._codec)
        self._shown: Any = next(self._frames, None)
        self._next = next(self._frames, None)
        if self._shown is None:
            raise OSError("the video has no frames")

    def _time_of(self, frame: Any) -> int:
        return round((frame.pts - self._origin) * self._tick)  # type: ignore[no-any-return]

    def _go_to(self, time: int) -> int:
        """Within one pass of the file. Returns when the frame that it stops at ends."""
        is_far = self._next is not None and time > self._time_of(self._next) + _FARTHEST_SKIP
        if is_far or time < self._time_of(self._shown):
            self._frames.close()
            self._container.seek(self._origin + int(time / self._tick), stream=self._stream)
            self._codec.flush_buffers()
            self._start_decoding()
        while self._next is not None and self._time_of(self._next) <= time:
            self._shown, self._next = self._next, next(self._frames, None)
        if self._next is not None:
            return self._time_of(self._next)
        duration = round(self._shown.duration * self._tick) or self._step
        self._length = self._length or max(self._time_of(self._shown) + duration, 1)
        return self._length

    def frame_at(self, time: int) -> Decoded:
        """Frames that it passes over are decoded, but not converted."""
        with self._failing():
            if not self._length:
                self._go_to(time)  # which may find that the video is shorter than that
            within = time % self._length if self._length else time
            end, frame = self._go_to(within), self._shown
            width, height = self._size
            pixels = self._reformatter.reformat(frame, width, height, "rgba", interpolation="AREA", threads=1)
        upright = np.rot90(pixels.to_ndarray(), round(frame.rotation / 90))  # as a phone marks its films
        start = min(self._time_of(frame), within)
        return Decoded(np.ascontiguousarray(upright), time - within + start, time - within + end)


def _frames(packets: Iterator[Any], codec: Any) -> Generator[Any, None, None]:
    for packet in packets:
        yield from (frame for frame in codec.decode(packet) if frame.pts is not None)
