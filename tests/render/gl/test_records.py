"""A shader reads back, through the generated GLSL, exactly what Python wrote."""

import numpy as np
import pytest

from arcade_primeperf.render.gl import shader
from arcade_primeperf.render.gl.data_texture import DataTexture
from arcade_primeperf.render.gl.records import COLOR, Record, pack
from arcade_primeperf.render.gl.state import active_view

FIELDS = [("rows", "f4", (2, 4)), ("one", "f4"), ("count", "u4"), ("tint", COLOR), ("pair", "f4", 2)]
PROBE = """
#ifdef VERTEX
#include "{folder}/vertex.glsl"
uniform int index;
flat out vec3 v_read;
void main() {{
    Probe probe = fetch_probe(index);
    v_read = {expression};
    gl_Position = vec4(unindexed_corner(), 0.0, 1.0);
}}
#else
flat in vec3 v_read;
out vec4 color;
void main() {{ color = vec4(v_read / 255.0, 1.0); }}
#endif
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("vec3(probe.one, probe.pair)", [11, 31, 32]),  # the pair lies across two texels
        ("vec3(probe.count, 255.0 * probe.tint.ra)", [21, 41, 44]),
        ("probe_rows(index, 1).yzw", [6, 7, 8]),
    ],
)
def test_each_kind_of_field_arrives(canvas, tmp_path, expression, expected):
    folder, record = shader.Path(shader.__file__).parent.as_posix(), Record("Probe", FIELDS)
    (tmp_path / "probe.glsl").write_text(PROBE.format(folder=folder, expression=expression))
    values = np.arange(1, 9).reshape(2, 4), 11, 21, pack((41, 42, 43, 44)), (31, 32)

    def draw():
        with active_view() as view:
            data = DataTexture(view.device, record)
            data.write(300, np.array([values], record.dtype))
            file = shader.ShaderFile(str(tmp_path / "probe.py"), "probe", record)
            file.use(view, None, index=300, probe_data=data.upload()).draw(6)

    assert canvas.shot(draw)[100, 100].tolist() == expected
