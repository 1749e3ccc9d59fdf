"""Writes lucide.tsv from an unpacked `lucide-static` npm package: python3 import.py FOLDER"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

MOST_TAGS = 8


def ellipse(cx: float, cy: float, rx: float, ry: float) -> str:
    arc = f"a{rx:g} {ry:g} 0 1 0"
    return f"M{cx - rx:g} {cy:g}{arc} {2 * rx:g} 0{arc} {-2 * rx:g} 0z"


def rectangle(
    x: float, y: float, width: float, height: float, rx: float = 0, ry: float = 0
) -> str:
    r = min(rx or ry, width / 2, height / 2)
    arc, w, h = f"a{r:g} {r:g} 0 0 1", width - 2 * r, height - 2 * r
    return (
        f"M{x + r:g} {y:g}h{w:g}{arc} {r:g} {r:g}v{h:g}{arc} {-r:g} {r:g}"
        f"h{-w:g}{arc} {-r:g} {-r:g}v{-h:g}{arc} {r:g} {-r:g}z"
    )


def path(element: str, attributes: dict[str, str]) -> str:
    if element == "path":
        return attributes["d"]
    if element == "polyline":
        return "M" + attributes["points"]
    numbers = {key: float(value) for key, value in attributes.items() if key != "fill"}
    shapes: dict[str, Callable[..., str]] = {
        "circle": lambda cx, cy, r: ellipse(cx, cy, r, r),
        "ellipse": ellipse,
        "line": lambda x1, y1, x2, y2: f"M{x1:g} {y1:g}L{x2:g} {y2:g}",
        "rect": rectangle,
    }
    return shapes[element](**numbers)


package = Path(sys.argv[1])
icons, tags = (
    json.loads((package / name).read_text())
    for name in ("icon-nodes.json", "tags.json")
)
with open(Path(__file__).with_name("lucide.tsv"), "w") as table:
    for name in sorted(icons):
        outline = "|".join(path(*node) for node in icons[name])
        print(
            name,
            outline,
            " ".join(tags[name][:MOST_TAGS]).lower(),
            sep="\t",
            file=table,
        )
