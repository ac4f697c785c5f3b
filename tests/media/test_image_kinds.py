"""Every kind of image looks as it does in an image viewer, by whichever way it reaches a table."""

import base64
import io
import json
import struct
import zlib
from functools import cache

import arcade
import numpy as np
import pytest
from PIL import Image, ImageCms

import arcade_primeperf as pp
from arcade_primeperf.scene.icon_names import ICONS

# Six blocks, which no turn or flip maps onto themselves. Each grey is exact at 2 bits too.
GREYS = np.array([[0, 85, 170], [255, 170, 85]])
COLORS = np.array(
    [[(200, 30, 40), (40, 180, 60), (30, 60, 210)], [(230, 220, 50), (90, 90, 90), (140, 50, 160)]]
)
ALPHAS = np.array([[255, 255, 255], [255, 128, 64]])
SIDE = 16


def blocks(values, dtype=np.uint8):
    return np.asarray(values).repeat(SIDE, 0).repeat(SIDE, 1).astype(dtype)


def picture(values, dtype=np.uint8):
    return Image.fromarray(blocks(values, dtype))


def rgba(colors, alphas=255):
    colors = np.dstack([colors] * 3) if np.ndim(colors) == 2 else colors
    return np.dstack([colors, np.broadcast_to(alphas, (2, 3))])


def written(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def png(values, bits, color_type, key=None):
    """Pillow cannot write most depths."""

    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    rows = blocks(values, ">u2").reshape(2 * SIDE, -1, 1).view(np.uint8)
    rows = np.packbits(np.unpackbits(rows, axis=2)[..., 16 - bits :].reshape(2 * SIDE, -1), axis=1)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 3 * SIDE, 2 * SIDE, bits, color_type, 0, 0, 0))
    clear = b"" if key is None else chunk(b"tRNS", np.array(key, ">u2").tobytes())
    data = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows)))
    return b"\x89PNG\r\n\x1a\n" + header + clear + data + chunk(b"IEND", b"")


def profile(space, tags):
    header = struct.pack(">4x4sI4s4s4s12x4s28x", b"none", 0x02100000, b"mntr", space, b"XYZ ", b"acsp")
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, data in tags.items():
        table += struct.pack(">4sII", name, start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    whole = (header + xyz(D50)[8:]).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body
    return struct.pack(">I", len(whole)) + whole[4:]


def xyz(values):
    return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(value * 65536) for value in values))


def from_linear(values):
    return 255 * np.where(values <= 0.0031308, 12.92 * values, 1.055 * values ** (1 / 2.4) - 0.055)


D50 = 0.9642, 1.0, 0.8249
RED, GREEN, BLUE = (0.4361, 0.2225, 0.0139), (0.3851, 0.7169, 0.0971), (0.1431, 0.0606, 0.7141)
LINEAR = b"curv" + bytes(8)
LINEAR_GREY = profile(b"GRAY", {b"wtpt": xyz(D50), b"kTRC": LINEAR})
# Linear light, with red and blue exchanged.
SWAPPED = profile(
    b"RGB ",
    {b"wtpt": xyz(D50), b"rXYZ": xyz(BLUE), b"gXYZ": xyz(GREEN), b"bXYZ": xyz(RED)}
    | dict.fromkeys([b"rTRC", b"gTRC", b"bTRC"], LINEAR),
)
UNSWAPPED = from_linear(COLORS[..., ::-1] / 255)


def grey_press():
    """A CMYK profile by which every mix of inks is the same grey, of a fifth of the light."""
    ramp, grey = (
        struct.pack(">2H", 0, 65535),
        struct.pack(">3H", *(round(0.2 * 32768 * each) for each in D50)),
    )
    head = b"mft2" + bytes(4) + bytes([4, 3, 2, 0]) + (np.eye(3) * 65536).astype(">i4").tobytes()
    return profile(
        b"CMYK", {b"wtpt": xyz(D50), b"A2B0": head + b"\0\2\0\2" + ramp * 4 + grey * 16 + ramp * 3}
    )


def indexed(mode="P"):
    image = picture(np.arange(6).reshape(2, 3)).convert("P")
    image.putpalette(COLORS.astype(np.uint8).tobytes())
    if mode == "PA":
        image.putalpha(picture(ALPHAS))
    return image


def turned(kind, orientation, **options):
    """Stored as the EXIF standard describes each orientation."""
    stored = COLORS.swapaxes(0, 1) if orientation > 4 else COLORS
    stored = stored[:: -1 if orientation in (3, 4, 6, 7) else 1, :: -1 if orientation in (2, 3, 7, 8) else 1]
    (exif := Image.Exif())[0x0112] = orientation
    if options.get("save_all"):
        options["append_images"] = [picture(255 - stored)]
    return written(picture(stored), kind, exif=exif, **options), rgba(COLORS)


@cache
def cases():
    """By name: a file, and the RGBA of its six blocks."""
    color, clear, grey = picture(COLORS), picture(rgba(COLORS, ALPHAS)), picture(GREYS)
    best, exact = {"quality": 100, "subsampling": "4:4:4"}, {"lossless": True}
    first_is_clear, two_are_clear = [[0, 255, 255], [255] * 3], 255 * (GREYS != 85)
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    inks = color.convert("CMYK")
    found = {
        "1": (written(picture(GREYS > 100, bool), "PNG"), rgba(255 * (GREYS > 100))),
        "1 key": (png(GREYS > 100, 1, 0, 1), rgba(255 * (GREYS > 100), 255 * (GREYS < 100))),
        "LA": (written(picture(np.dstack([GREYS, ALPHAS])), "PNG"), rgba(GREYS, ALPHAS)),
        "LA 16": (png(np.dstack([GREYS, ALPHAS]) * 257, 16, 4), rgba(GREYS, ALPHAS)),
        "P": (written(indexed(), "PNG"), rgba(COLORS)),
        "P key": (written(indexed(), "GIF", transparency=0), rgba(COLORS, first_is_clear)),
        "P alphas": (
            written(indexed(), "PNG", transparency=bytes(ALPHAS.ravel().tolist())),
            rgba(COLORS, ALPHAS),
        ),
        "PA": (written(indexed("PA"), "TIFF"), rgba(COLORS, ALPHAS)),
        "RGB key": (png(COLORS, 8, 2, COLORS[0, 0]), rgba(COLORS, first_is_clear)),
        "RGB 16 key": (png(COLORS * 257, 16, 2, COLORS[0, 0] * 257), rgba(COLORS, first_is_clear)),
        "RGBA 16": (png(rgba(COLORS, ALPHAS) * 257, 16, 6), rgba(COLORS, ALPHAS)),
        "CMYK JPEG": (written(inks, "JPEG", **best), rgba(COLORS)),
        "I;16B": (written(picture(GREYS * 257, ">u2"), "TIFF"), rgba(GREYS)),
        "I;16 from white": (
            written(picture(GREYS * 257, "<u2"), "TIFF", tiffinfo={262: 0}),
            rgba(255 - GREYS),
        ),
        "I 8": (written(picture(GREYS, np.int32), "TIFF"), rgba(GREYS)),
        "I 16": (written(picture(GREYS * 257, np.int32), "TIFF"), rgba(GREYS)),
        "I 32": (written(picture(GREYS * (2**31 // 255), np.int32), "TIFF"), rgba(GREYS)),
        "I PPM": (written(picture(GREYS * 257, np.int32), "PPM"), rgba(GREYS)),
        "F 1": (written(picture(GREYS / 255, np.float32), "TIFF"), rgba(GREYS)),
        "F 255": (written(picture(GREYS, np.float32), "TIFF"), rgba(GREYS)),
        "F NaN": (written(picture(np.where(GREYS, GREYS / 255, np.nan), np.float32), "TIFF"), rgba(GREYS)),
        "pages": (written(color, "TIFF", save_all=True, append_images=[grey]), rgba(COLORS)),
        "sRGB profile": (written(color, "PNG", icc_profile=srgb), rgba(COLORS)),
        "damaged profile": (written(color, "PNG", icc_profile=SWAPPED[:150]), rgba(COLORS)),
        "wrong profile": (written(color, "PNG", icc_profile=LINEAR_GREY), rgba(COLORS)),
        "damaged EXIF": (written(color, "WEBP", exif=b"Exif\0\0nonsense", **exact), rgba(COLORS)),
        "grey profile": (written(grey, "PNG", icc_profile=LINEAR_GREY), rgba(from_linear(GREYS / 255))),
        "I;16 profile": (
            written(picture(GREYS * 257, "<u2"), "PNG", icc_profile=LINEAR_GREY),
            rgba(from_linear(GREYS / 255)),
        ),
        "P profile": (written(indexed(), "PNG", icc_profile=SWAPPED), rgba(UNSWAPPED)),
        "CMYK profile": (
            written(inks, "TIFF", icc_profile=grey_press()),
            rgba(from_linear(np.full((2, 3), 0.2))),
        ),
        "JPEG profile": (written(color, "JPEG", icc_profile=SWAPPED, **best), rgba(UNSWAPPED)),
        "moving profile": (
            written(color, "WEBP", icc_profile=SWAPPED, save_all=True, append_images=[grey], **exact),
            rgba(UNSWAPPED),
        ),
        "moving WebP 6": turned("WEBP", 6, save_all=True, **exact),
        "moving PNG 5": turned("PNG", 5, save_all=True),
    }
    for bits in (2, 4, 8, 16):
        values = GREYS * (2**bits - 1) // 255
        found[f"L {bits}"] = png(values, bits, 0), rgba(GREYS)
        found[f"L {bits} key"] = png(values, bits, 0, values[0, 1]), rgba(GREYS, two_are_clear)
    for mode in ("CMYK", "YCbCr", "LAB"):
        found[mode] = written(color.convert(mode), "TIFF", compression="tiff_lzw"), rgba(COLORS)
    for kind in ("BMP", "PPM", "PCX"):
        found[kind] = written(color, kind), rgba(COLORS)
    for kind in ("PNG", "TIFF", "TGA", "SGI", "JPEG2000"):
        found[kind] = written(clear, kind), rgba(COLORS, ALPHAS)
    for kind in ("PNG", "WEBP", "TIFF"):
        found[f"{kind} profile"] = written(clear, kind, icc_profile=SWAPPED, **exact), rgba(UNSWAPPED, ALPHAS)
    for orientation in range(1, 9):
        for kind, options in {"JPEG": best, "PNG": {}, "WEBP": exact, "TIFF": {}}.items():
            found[f"{kind} {orientation}"] = turned(kind, orientation, **options)
    return found


def loaded(path, document):
    (map_path := path.with_name("map.json")).write_text(json.dumps(document))
    return pp.load_map(map_path)


def by_universal_vtt(path):
    resolution = {"map_size": {"x": 3, "y": 2}, "pixels_per_grid": SIDE}
    image = base64.b64encode(path.read_bytes()).decode()
    return loaded(path, {"resolution": resolution, "line_of_sight": [], "image": image})


def by_foundry(path):
    return loaded(path, {"width": 3 * SIDE, "height": 2 * SIDE, "grid": 50, "padding": 0, "img": path.name})


def by_tiled(path):
    layer = {
        "type": "imagelayer",
        "name": "art",
        "image": path.name,
        "opacity": 1,
        "visible": True,
        "x": 0,
        "y": 0,
    }
    sizes = {"width": 3, "height": 2, "tilewidth": SIDE, "tileheight": SIDE}
    return loaded(path, {"orientation": "orthogonal", "layers": [layer], "tilesets": [], **sizes})


def holding(sprite):
    table = pp.Tabletop()
    table.tiles.append(sprite)
    return table


WAYS = {
    "picture": pp.load_map,
    "Universal VTT": by_universal_vtt,
    "Foundry": by_foundry,
    "Tiled": by_tiled,
    "Token": lambda path: holding(pp.Token(path)),
    "AnimatedTile": lambda path: holding(pp.AnimatedTile(path)),
}


def assert_shows(image, wanted, way):
    assert (image.mode, image.size) == ("RGBA", (3 * SIDE, 2 * SIDE)), way
    middles = np.asarray(image, int)[SIDE // 2 :: SIDE, SIDE // 2 :: SIDE]
    assert (middles[..., 3] == wanted[..., 3]).all(), way
    assert abs(middles - wanted)[wanted[..., 3] > 0].max() <= 3, way  # JPEG and LAB round by that much


@pytest.mark.parametrize("name", cases())
def test_an_image_looks_as_in_a_viewer(name, tmp_path, monkeypatch):
    file, wanted = cases()[name]
    (path := tmp_path / "art.png").write_bytes(file)
    everything = pp.Tabletop()
    for way, load in WAYS.items():
        everything.tiles.append(tile := load(path).tiles.pop())
        assert_shows(tile.texture.image, wanted, way)
    pp.save_table(everything, tmp_path / "a.table")
    for way, tile in zip(WAYS, pp.load_table(tmp_path / "a.table").tiles, strict=True):
        assert_shows(tile.texture.image, wanted, f"saved {way}")

    monkeypatch.setitem(ICONS, "under test", None)
    del ICONS["under test"]
    pp.register_icon("under test", path)
    assert_shows(ICONS["under test"].image, wanted, "icon")

    # The disc is cut from the left two columns.
    disc = pp.portrait_token(path, focus=(0, 0)).texture.image.resize((4, 4), Image.Resampling.NEAREST)
    assert abs(np.asarray(disc, int)[1:3, 1:3] - wanted[:, :2])[wanted[:, :2, 3] == 255].max() <= 8


def test_a_plain_file_shares_arcades_texture_and_another_is_decoded_once(tmp_path):
    for name in ("sRGB profile", "JPEG 6"):
        (tmp_path / name).write_bytes(cases()[name][0])
    assert pp.Token(tmp_path / "sRGB profile").texture is arcade.Sprite(tmp_path / "sRGB profile").texture
    assert pp.Token(tmp_path / "JPEG 6").texture is pp.Token(str(tmp_path / "JPEG 6")).texture


def test_a_token_takes_any_other_format_that_pillow_opens(tmp_path):
    picture(GREYS * 257, "<u2").save(tmp_path / "art.im")
    assert_shows(pp.Token(tmp_path / "art.im").texture.image, rgba(GREYS), "Token")


@pytest.mark.filterwarnings("ignore::UserWarning")  # Pillow's, about a TIFF's tags
@pytest.mark.parametrize("name", ["TIFF", "TGA", "SGI", "JPEG2000", "PPM", "PCX", "L 16 key"])
def test_an_image_that_is_cut_short_is_refused(name, tmp_path):
    file = cases()[name][0]
    for length in (20, 40, len(file) // 2):
        (path := tmp_path / "art").write_bytes(file[:length])
        with pytest.raises(pp.MapError):
            pp.load_map(path)
