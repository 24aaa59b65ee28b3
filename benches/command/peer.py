"""Bakes as a careful user of Pillow and NumPy would: each sheet is indexed once."""

import sys
from pathlib import Path

import numpy
from PIL import Image

art, palette, out = map(Path, sys.argv[1:])
cells = numpy.asarray(Image.open(palette).convert("RGBA"))
rows = {tuple(cell[:3]): row for row, cell in enumerate(cells[:, 0])}

for path in art.glob("*.png"):
    pixels = numpy.array(Image.open(path).convert("RGBA"))
    packed = pixels.view(numpy.uint32)[..., 0]
    packed[pixels[..., 3] == 0] = 0
    keys = numpy.unique(packed)
    indices = numpy.searchsorted(keys, packed).astype(numpy.uint8)
    colors = keys.view(numpy.uint8).reshape(-1, 4)
    image = Image.frombytes("P", indices.shape[::-1], indices.tobytes())
    found = [rows.get(tuple(color[:3])) if color[3] else None for color in colors]
    for column in range(1, cells.shape[1]):
        swapped = [
            color[:3] if row is None else cells[row, column, :3]
            for color, row in zip(colors, found)
        ]
        image.putpalette(numpy.concatenate(swapped).tobytes())
        image.save(out / f"{path.stem}_{column - 1}.png", transparency=colors[:, 3].tobytes())
