"""Pictures for the repost tests: the same seed gives the same drawing."""

import random

from PIL import Image, ImageDraw


def drawing(seed):
    chance = random.Random(seed)
    picture = Image.new("RGB", (400, 300), "ivory")
    pen = ImageDraw.Draw(picture)
    for _ in range(40):
        x, y, size = chance.randrange(-40, 400), chance.randrange(-40, 300), chance.randint(20, 120)
        colour = tuple(chance.randrange(256) for _ in range(3))
        chance.choice([pen.ellipse, pen.rectangle])((x, y, x + size, y + size), colour, "black", 2)
    return picture
