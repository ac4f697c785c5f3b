"""Records that Python writes and shaders read. The GLSL that reads one is generated from its numpy type."""

from collections.abc import Sequence
from typing import Annotated, Any, get_type_hints

import numpy as np

RECORDS_PER_ROW = 128  # of a data texture
COLOR = np.dtype("u4", metadata={"is_color": True})  # four bytes in Python, and a vec4 in GLSL
PackedColor = Annotated[int, COLOR]
WHITE = 0xFFFFFFFF


def pack(color: Sequence[int]) -> int:
    """RGB or RGBA as one word."""
    return color[0] | color[1] << 8 | color[2] << 16 | (color[3] if len(color) > 3 else 255) << 24


class Record:
    """A struct of 32-bit numbers, padded to whole RGBA texels.

    For the name "Wall", shaders get `struct Wall` and `Wall fetch_wall(int index)`, which reads the uniform
    `wall_data`. An array of vec4 gets a function instead, such as `vec4 wall_points(int index, int i)`.
    """

    def __init__(self, name: str, fields: Sequence[tuple[Any, ...]], may_be_direct: bool = False) -> None:
        self.name, self._may_be_direct, packed = name, may_be_direct, np.dtype(list(fields))
        self.texels, self._fields = -(-packed.itemsize // 16), dict(packed.fields or {})
        formats = [field[0] for field in self._fields.values()]
        self.dtype = np.dtype({"names": list(self._fields), "formats": formats, "itemsize": 16 * self.texels})

    @classmethod
    def of(cls, named_tuple: type, may_be_direct: bool = False) -> "Record":
        """For records that are made one at a time, as a NamedTuple of floats, integers and packed colours."""
        formats = {float: "f4", int: "u4", PackedColor: COLOR}
        hints = get_type_hints(named_tuple, include_extras=True)
        fields = [(name, formats[hint]) for name, hint in hints.items()]
        return cls(named_tuple.__name__, fields, may_be_direct)

    def glsl(self) -> str:
        name, lower = self.name, self.name.lower()
        members, values, functions = [], [], []
        for field, (dtype, offset, *_) in self._fields.items():
            if len(dtype.shape) == 2:
                assert dtype.shape[1] == 4 and offset % 16 == 0, f"{field} must be whole texels"
                read = f"uintBitsToFloat({lower}_texel(index, {offset // 16} + i))"
                functions.append(f"vec4 {lower}_{field}(int index, int i) {{ return {read}; }}")
                continue
            words = range(offset // 4, (offset + dtype.itemsize) // 4)
            reads = [f"{lower}_texel(index, {word // 4})[{word % 4}]" for word in words]
            if dtype.metadata:
                kind, reads = "vec4", [f"unpack({reads[0]})"]
            elif dtype.base.kind == "f":
                kind = f"vec{len(words)}" if dtype.shape else "float"
                reads = [f"uintBitsToFloat({read})" for read in reads]
            else:
                kind = "int"
            members.append(f"{kind} {field};")
            values.append(f"{kind}({', '.join(reads)})")
        shift = RECORDS_PER_ROW.bit_length() - 1
        place = f"ivec2((index & {RECORDS_PER_ROW - 1}) * {self.texels} + texel, index >> {shift})"
        return f"""
uniform usampler2D {lower}_data;
#if defined(DIRECT) && {int(self._may_be_direct)}
uvec4 {lower}_texel(int index, int texel) {{ return direct[index * {self.texels} + texel]; }}
#else
uvec4 {lower}_texel(int index, int texel) {{ return texelFetch({lower}_data, {place}, 0); }}
#endif
struct {name} {{ {" ".join(members)} }};
{name} fetch_{lower}(int index) {{ return {name}({", ".join(values)}); }}
{" ".join(functions)}"""
