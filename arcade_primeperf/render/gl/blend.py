"""Ways of blending."""

from ..._compat.opengl import gl

Blend = tuple[int, int, int, int, int] | None  # four factors and the equation


def blend_with(factors: tuple[int, ...], equation: int = gl.GL_FUNC_ADD) -> Blend:
    """From two or four factors, as arcade takes them."""
    if len(factors) not in (2, 4):
        raise ValueError(f"a blend function has 2 or 4 factors, not {factors!r}")
    return factors[0], factors[1], factors[-2], factors[-1], equation


STOCK = blend_with((gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA))
# Stock blending makes an opaque target translucent at every soft edge, which shows in screenshots.
OVER = blend_with((gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA))
PREMULTIPLIED_OVER = blend_with((gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA))
REPLACE_BY_COVERAGE = blend_with((gl.GL_ONE, gl.GL_ONE_MINUS_SRC1_ALPHA))
LIGHT = blend_with((gl.GL_SRC_ALPHA, gl.GL_SRC_COLOR, gl.GL_ZERO, gl.GL_ONE))  # see lit.glsl
MAX = blend_with((gl.GL_ONE, gl.GL_ONE), gl.GL_MAX)
SCREEN = blend_with((gl.GL_ONE, gl.GL_ONE_MINUS_SRC_COLOR))


_in_use: list[Blend] = []  # empty if other code may have changed it


def set_blend(blend: Blend) -> None:
    if _in_use == [blend]:
        return
    _in_use[:] = [blend]
    if blend is None:
        gl.glDisable(gl.GL_BLEND)
    else:
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(*blend[:4])
        gl.glBlendEquation(blend[4])


forget_blend = _in_use.clear
