"""What PyInstaller cannot find by reading imports: the shaders, and the public names, which load lazily."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent

datas = [(str(path), str(path.parent.relative_to(_PACKAGE.parent))) for path in _PACKAGE.rglob("*.glsl")]
hiddenimports = ["arcade_primeperf.api"]
