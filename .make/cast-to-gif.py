"""Draws the asciicast on standard input as a GIF: cast-to-gif.py OUTPUT.gif"""

import functools
import json
import sys

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE, BASELINE = 8, 16, 13, 12
REST_MILLISECONDS = 2000
TEXT, GROUND = "d0d0d0", "000000"
ANSI = """000000 c82828 20a820 c0a818 2850d0 b030b8 10a8b0 d0d0d0
          707070 ff5050 50f050 ffff48 5c88ff ff58ff 48f8f8 ffffff""".split()

# pyte gives the ANSI colours names, and all others six hexadecimal digits. This gives it digits alone.
for table, plain, bright in (pyte.graphics.FG_ANSI, 30, 90), (pyte.graphics.BG_ANSI, 40, 100):
    table.update({(plain + i if i < 8 else bright + i - 8): rgb for i, rgb in enumerate(ANSI)})


@functools.lru_cache(maxsize=None)
def glyph(text, bold):
    font = ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", FONT_SIZE)
    mask = Image.new("L", (CELL_WIDTH, CELL_HEIGHT))
    ImageDraw.Draw(mask).text((0, BASELINE), text, 255, font, anchor="ls")
    # Four levels look as smooth as 256, and make a far smaller file.
    return mask.point(lambda level: round(level / 85) * 85)


def draw(screen):
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            color = "#" + cell.fg.replace("default", TEXT)
            ground = "#" + cell.bg.replace("default", GROUND)
            if cell.reverse:
                color, ground = ground, color
            left, top = column * CELL_WIDTH, row * CELL_HEIGHT
            box = (left, top, left + CELL_WIDTH, top + CELL_HEIGHT)
            image.paste(ground, box)
            image.paste(color, box, glyph(cell.data, cell.bold))
    return image.quantize(method=Image.MAXCOVERAGE, dither=Image.NONE)


def main(path):
    header, *events = [json.loads(line) for line in sys.stdin.buffer]
    screen = pyte.Screen(header["width"], header["height"])
    stream = pyte.Stream(screen)
    frames, milliseconds = [], []
    # The last event only gives the terminal back.
    for (time, _, output), (next_time, _, _) in zip(events, events[1:]):
        stream.feed(output)
        if next_time > time:
            frames.append(draw(screen))
            milliseconds.append(round(next_time * 100) * 10 - round(time * 100) * 10)
    # A rest on the last frame shows where the loop starts again.
    milliseconds[-1] += REST_MILLISECONDS
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=milliseconds, loop=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
