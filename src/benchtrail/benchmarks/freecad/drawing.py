"""An SVG drawing. Only numbers go into it, so nothing that a script made can become markup."""

from collections.abc import Sequence

Lines = Sequence[Sequence[Sequence[float]]]
_SIZE, _MARGIN = 1000, 20
_MOST_POINTS = 20_000


def svgs(*drawings: Lines | None) -> list[str | None]:
    """All to one scale and origin, so that they can be compared by eye."""
    usable = [lines if lines and sum(map(len, lines)) <= _MOST_POINTS else None for lines in drawings]
    points = [point for lines in usable for line in lines or () for point in line]
    if not points:
        return [None] * len(drawings)
    left, right, bottom, top = (bound(point[axis] for point in points) for axis in (0, 1) for bound in (min, max))
    scale = _SIZE / max(right - left, top - bottom, 1e-9)
    box = f"{-_MARGIN} {-_MARGIN} {(right - left) * scale + 2 * _MARGIN:.0f} {(top - bottom) * scale + 2 * _MARGIN:.0f}"

    def svg(lines: Lines) -> str:
        path = "".join(
            "M" + " ".join(f"{(x - left) * scale:.0f},{(top - y) * scale:.0f}" for x, y in line) for line in lines
        )
        style = 'fill="none" stroke="currentColor" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><path {style} d="{path}"/></svg>'

    return [svg(lines) if lines else None for lines in usable]
