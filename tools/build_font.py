#!/usr/bin/env python3
"""Build levels/classic/art/font.ttf from the text pictures in font.txt.

Needs fontTools. The same source always gives the same bytes.
"""

import re
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampFromString
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph

TOOLS = Path(__file__).resolve().parent
SOURCE = TOOLS / "font.txt"
TARGET = TOOLS.parent / "levels/classic/art/font.ttf"

PIXEL = 100  # font units; ten pixels to the em
ASCENT, DESCENT = 8 * PIXEL, 2 * PIXEL
CAP_ROWS, X_ROWS, MAX_ROWS = 7, 5, 9
TIMESTAMP = timestampFromString("Sat Jan  1 00:00:00 2000")


def read_pictures(text: str) -> dict[str, list[str]]:
    """Map glyph names to rows of pixels. The first paragraph is a comment."""
    pictures: dict[str, list[str]] = {}
    for block in text.strip().split("\n\n")[1:]:
        heading, *rows = block.splitlines()
        name = heading.split()[0].replace("U+", "uni")
        if name in pictures:
            raise ValueError(f"{heading}: defined twice")
        if not CAP_ROWS <= len(rows) <= MAX_ROWS:
            raise ValueError(f"{heading}: needs {CAP_ROWS} to {MAX_ROWS} rows")
        if any(len(row) != len(rows[0]) or set(row) - set(".#") for row in rows):
            raise ValueError(f"{heading}: rows must be equally wide, of . and # only")
        pictures[name] = rows
    return pictures


def draw(rows: list[str]) -> Glyph:
    """Draw one clockwise rectangle for each horizontal run of ink."""
    pen = TTGlyphPen(None)
    for y, row in enumerate(rows):
        top = (CAP_ROWS - y) * PIXEL
        for run in re.finditer("#+", row):
            left, right = run.start() * PIXEL, run.end() * PIXEL
            pen.moveTo((left, top - PIXEL))
            pen.lineTo((left, top))
            pen.lineTo((right, top))
            pen.lineTo((right, top - PIXEL))
            pen.closePath()
    return pen.glyph()


def metrics(rows: list[str]) -> tuple[int, int]:
    """Return the advance and the left side bearing."""
    bearing = min((row.index("#") for row in rows if "#" in row), default=0)
    return (len(rows[0]) + 1) * PIXEL, bearing * PIXEL


def main() -> None:
    pictures = read_pictures(SOURCE.read_text(encoding="utf-8"))
    font = FontBuilder(ASCENT + DESCENT, isTTF=True)
    font.updateHead(created=TIMESTAMP, modified=TIMESTAMP)
    font.setupGlyphOrder(list(pictures))
    font.setupCharacterMap({int(n[3:], 16): n for n in pictures if n != ".notdef"})
    font.setupGlyf({name: draw(rows) for name, rows in pictures.items()})
    font.setupHorizontalMetrics({n: metrics(rows) for n, rows in pictures.items()})
    font.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT, lineGap=0)
    font.setupNameTable(
        {
            "familyName": "Rat Race Pixel",
            "styleName": "Regular",
            "fullName": "Rat Race Pixel",
            "psName": "RatRacePixel-Regular",
        }
    )
    font.setupOS2(
        sTypoAscender=ASCENT,
        sTypoDescender=-DESCENT,
        sTypoLineGap=0,
        usWinAscent=ASCENT,
        usWinDescent=DESCENT,
        sCapHeight=CAP_ROWS * PIXEL,
        sxHeight=X_ROWS * PIXEL,
        fsType=0,
    )
    font.setupPost()
    font.save(TARGET)


if __name__ == "__main__":
    main()
