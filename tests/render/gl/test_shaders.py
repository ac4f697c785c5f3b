"""Other drivers are stricter than Mesa, so Khronos's reference compiler reads every variant as well."""

import shutil
import subprocess

import pytest
from props import furnished_table

pytestmark = pytest.mark.skipif(
    not shutil.which("glslangValidator"), reason="needs glslangValidator (Debian: glslang-tools)"
)


def test_every_variant_that_the_suite_compiled_is_valid_glsl(canvas, compiled_shaders, tmp_path):
    canvas.shot(furnished_table())  # so that there are some when this runs alone
    files = {}
    for number, (sources, name) in enumerate(compiled_shaders.items()):
        for stage, source in zip(("vert", "frag"), sources, strict=True):
            files[source] = f"{name}-{number}.{stage}"
            (tmp_path / files[source]).write_text(source, "utf-8")
    assert len(files) >= 10
    result = subprocess.run(
        ["glslangValidator", *files.values()], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, f"in {tmp_path}:\n{result.stdout}"
