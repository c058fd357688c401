"""Usage: check_tiled.py WORLD.json MAP.tmj PICTURE.png

Has Tiled read the map and draw it, and compares both with the world.
"""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image
from rooms import Room, expect, read_rooms

TILE = 16
WALL = (0x3D, 0x2F, 0x22, 0xFF)
ROAD = (0x8F, 0x74, 0x52, 0xFF)
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def properties(element: ElementTree.Element) -> dict[str, str]:
    return {item.attrib["name"]: item.get("value", item.text or "") for item in element.iter("property")}


def read_objects(tiled_map: Path) -> dict[str, ElementTree.Element]:
    """The objects by their codes, as Tiled saves them in its XML format."""
    saved = tiled_map.with_suffix(".tmx")
    subprocess.run(["tiled", "--export-map", "tmx", tiled_map, saved], check=True)
    return {properties(item)["code"]: item for item in ElementTree.parse(saved).iter("object")}


def check_picture(picture: Path, rooms: list[Room], objects: dict[str, ElementTree.Element]) -> int:
    """Returns the number of exits to a room one or two cells away in line, each of which must have its road."""
    image = Image.open(picture).convert("RGBA")
    corners = {code: (int(item.attrib["x"]), int(item.attrib["y"])) for code, item in objects.items()}
    roads = 0
    for room in rooms:
        x, y = corners[room.code]
        if "generated" not in properties(objects[room.code]):
            expect(f"the wall of {room.code}", image.getpixel((x, y)), WALL)
        for key, (east, south) in STEPS.items():
            in_line = [(x + tiles * TILE * east, y + tiles * TILE * south) for tiles in (2, 4)]
            if corners.get(room.exits.get(key, "")) in in_line:
                middle = (x + TILE * east + TILE // 2, y + TILE * south + TILE // 2)
                expect(f"the road {key} of {room.code}", image.getpixel(middle), ROAD)
                roads += 1
    return roads


def main() -> None:
    world, tiled_map, picture = map(Path, sys.argv[1:])
    rooms, objects = read_rooms(world), read_objects(tiled_map)
    expect("the list of rooms", list(objects), [room.code for room in rooms])
    for room in rooms:
        own = properties(objects[room.code])
        if room.title.isprintable():
            expect(f"the name of {room.code}", objects[room.code].get("name"), room.title)
        for key, target in room.exits.items():
            expect(f"the exit {key} of {room.code}", own.get(key), objects[target].get("id"))
    subprocess.run(["tmxrasterizer", "--hide-layer", "rooms", tiled_map, picture], check=True)
    roads = check_picture(picture, rooms, objects)
    exits = sum(len(room.exits) for room in rooms)
    print(f"  Tiled has {len(rooms)} rooms and {exits} exits, and drew the {roads} short straight ones")


if __name__ == "__main__":
    main()
