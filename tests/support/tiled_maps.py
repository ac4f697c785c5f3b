"""Random Tiled maps, in JSON, that use all that Tiled 1.8 can draw."""

import base64
import gzip
import random
import struct
import zlib

import numpy as np
from maps import save_image, write
from PIL import Image

ORIENTATIONS = "orthogonal", "isometric", "staggered", "hexagonal"
ALIGNMENTS = "unspecified topleft top topright left center right bottomleft bottom bottomright".split()  # noqa: SIM905
MARK = (255, 255, 254)  # the colour of one pixel, by which two pictures are laid over each other
KEY = (255, 0, 255)
HEX_TURNS = 3 << 28


class RandomMap:
    """Unless it is `loose`, every texel lies on whole pixels, so that two pictures can agree exactly."""

    def __init__(self, folder, seed, orientation, loose=False):
        seed += 3000 * ORIENTATIONS.index(orientation)
        self.folder, self.orientation, self.loose = folder, orientation, loose
        self.random, self.pixels = random.Random(seed), np.random.default_rng(seed)
        self.pick, self.between = self.random.choice, self.random.randint
        self.infinite = seed % 3 == 2
        # Tiled's way of tinting washes out half clear pixels, so a map has one or the other.
        self.is_tinted = self.pick([True, False])
        self.columns, self.rows = self.between(3, 7), self.between(3, 7)
        self.sizes, self.files, self.ids = {}, 0, 0  # of each gid's image; two counts
        self.tilesets = [self.tileset(1 + 100 * index, kind) for index, kind in enumerate(self.kinds())]
        mark = Image.new("RGBA", (2, 2))
        mark.putpixel((0, 0), MARK)
        marks = {"firstgid": 900, "tilewidth": 2, "tileheight": 2, "image": self.save(mark)}
        marked = self.cells([0] * (self.columns + 1) + [900] + [0] * ((self.rows - 1) * self.columns - 2))
        self.document = {
            "type": "map",
            "orientation": orientation,
            "infinite": self.infinite,
            "width": self.columns,
            "height": self.rows,
            "tilewidth": self.pick([16, 24, 32]),
            "tileheight": self.pick([12, 16, 24]),
            "hexsidelength": self.pick([0, 4, 8]),
            "staggeraxis": self.pick("xy"),
            "staggerindex": self.pick(["odd", "even"]),
            "renderorder": self.pick(["right-down", "right-up", "left-down", "left-up"]),
            "tilesets": [*self.tilesets, marks],
            "layers": [*self.layers(depth=2), {"opacity": 1, "visible": True} | marked],
        }
        self.path = write(folder / "map.json", self.document)

    def kinds(self):
        return [self.sheet, self.collection, self.pick([self.sheet, self.collection])]

    def sometimes(self, chance=0.4, **fields):
        return fields if self.random.random() < chance else {}

    def save(self, image):
        self.files += 1
        return save_image(self.folder / f"{self.files}.png", image).name

    def image(self, width, height):
        """Blocks of colour, of which some are clear, some half clear and some the transparent colour."""
        block = 4 if self.loose else 1
        blocks = self.pixels.integers(0, 240, (height // block + 1, width // block + 1, 4), np.uint8)
        blocks[..., 3] = self.pixels.choice([0, 255 if self.is_tinted else 128, 255, 255], blocks.shape[:2])
        blocks[self.pixels.random(blocks.shape[:2]) < 0.1] = (*KEY, 255)
        return self.save(Image.fromarray(blocks.repeat(block, 0).repeat(block, 1)[:height, :width]))

    def side(self):
        return self.pick([8, 16, 24, 40])

    def animation(self, ids):
        frames = [{"tileid": self.pick(ids), "duration": self.pick([70, 110, 300])} for _ in range(3)]
        return self.sometimes(animation=frames)

    def sheet(self, _):
        width, height, margin, spacing = self.side(), self.side(), self.between(0, 3), self.between(0, 3)
        columns, rows = self.between(1, 3), self.between(1, 3)
        size = [
            margin + count * (side + spacing) - spacing + self.between(0, 7)
            for count, side in ((columns, width), (rows, height))
        ]
        ids = range(columns * rows)
        fields = {"tilewidth": width, "tileheight": height, "margin": margin, "spacing": spacing}
        fields |= {"image": self.image(*size), "tiles": [{"id": id} | self.animation(ids) for id in ids]}
        return fields | self.sometimes(transparentcolor="#ff00ff"), dict.fromkeys(ids, (width, height))

    def collection(self, has_offset):
        sizes = {id: (self.side(), self.side()) for id in self.random.sample(range(12), 4)}
        tiles = []
        for id, size in sorted(sizes.items()):
            fits = [other for other, (x, y) in sizes.items() if not (size[0] % x or size[1] % y)]
            if has_offset:  # Tiled scales it for each frame, but a sprite has one place
                fits = [self.pick(fits)]
            tiles.append({"id": id, "image": self.image(*size)} | self.animation(fits))
        return {"tilewidth": 40, "tileheight": 40, "tiles": tiles}, sizes

    def tileset(self, first, kind):
        offset = self.sometimes(tileoffset={"x": self.between(-6, 6), "y": self.between(-6, 6)})
        fields, sizes = kind(bool(offset))
        fields |= offset | {"type": "tileset", "name": str(first), "objectalignment": self.pick(ALIGNMENTS)}
        self.sizes |= {first + id: size for id, size in sizes.items()}
        if first == 1 or self.pick([True, False]):
            fields = {"source": write(self.folder / f"set{first}.json", fields).name}
        return fields | {"firstgid": first}

    def flipped(self, gid):
        flags = self.between(0, 15) << 28 if self.orientation == "hexagonal" else self.between(0, 7) << 29
        return gid | (flags & ~HEX_TURNS if self.orientation == "hexagonal" and not self.loose else flags)

    def layers(self, depth):
        kinds = [self.tile_layer, self.object_layer, self.image_layer, self.tile_layer]
        layers = [kind() for kind in self.random.sample(kinds, 3)]
        if depth:
            layers.insert(self.between(0, 3), {"type": "group", "layers": self.layers(depth - 1)})
        return [
            {"visible": self.random.random() < 0.9, "opacity": self.pick([1, 1, 0.8, 0.5])}
            | self.sometimes(offsetx=self.between(-9, 9), offsety=self.between(-9, 9))
            | self.sometimes(0.4 * self.is_tinted, tintcolor=self.pick(["#ff8040", "#c040ffc0"]))
            | self.sometimes(parallaxx=0.5, parallaxy=2)
            | layer
            for layer in layers
        ]

    def cells(self, gids):
        fields, data = {"type": "tilelayer"}, gids
        if self.pick([True, False]):
            name, pack = self.pick([("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress)])
            fields |= {"encoding": "base64", "compression": name}
            data = base64.b64encode(pack(struct.pack(f"<{len(gids)}I", *gids))).decode()
        area = {"width": self.columns, "height": self.rows}
        if self.infinite:
            return fields | area | {"chunks": [area | {"x": -3, "y": -1, "data": data}]}
        return fields | area | {"data": data}

    def tile_layer(self):
        gids = [self.flipped(self.pick(list(self.sizes))) for _ in range(self.columns * self.rows)]
        return self.cells([gid * (self.random.random() < 0.4) for gid in gids])

    def image_layer(self):
        fields = {"type": "imagelayer", "image": self.image(self.between(5, 50), self.between(5, 50))}
        repeats = self.sometimes(0.3, repeatx=True) | self.sometimes(0.3, repeaty=True)
        fields |= repeats | {"name": " ".join(repeats)}
        return fields | self.sometimes(transparentcolor="#ff00ff")

    def look(self, gids):
        gid = self.pick(gids)
        zoom = (lambda: self.random.uniform(0.8, 2)) if self.loose else (lambda: self.pick([1, 1, 2]))
        return {
            "gid": gid | self.between(0, 3) << 30,
            "width": self.sizes[gid][0] * zoom(),
            "height": self.sizes[gid][1] * zoom(),
            "rotation": self.between(-180, 180) if self.loose else self.pick([0, 0, 90, 180, -90]),
            "visible": self.random.random() < 0.9,
        }

    def tile_object(self):
        self.ids += 1
        # On an isometric map, these steps land on whole pixels whatever the size of a tile.
        x, y = self.between(0, 9) * 6, self.between(0, 9) * 6
        place = (
            {"x": x + 48 * (self.ids % 2), "y": x} if self.orientation == "isometric" else {"x": x, "y": y}
        )
        fields = {"id": self.ids} | place
        look = self.look(list(self.sizes))
        if self.pick([True, False]):
            return fields | look
        model = self.look([gid for gid in self.sizes if gid < 100])
        model["gid"] += 4
        template = {"type": "template", "object": model, "tileset": {"firstgid": 5, "source": "../set1.json"}}
        write(self.folder / f"templates/{self.ids}.json", template)
        own = self.sometimes(**look) | self.sometimes(rotation=180)
        return fields | own | {"template": f"templates/{self.ids}.json"}

    def object_layer(self):
        # The rasterizer sorts isometric objects along a slanted axis. The editor goes down the screen.
        order = "index" if self.orientation == "isometric" else self.pick(["index", "topdown"])
        return {"type": "objectgroup", "draworder": order, "objects": [self.tile_object() for _ in range(4)]}
