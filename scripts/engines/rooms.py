"""The rooms that an engine should end with, from a world in Worldmesh's JSON."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

DIRECTIONS = {
    "N": "north",
    "E": "east",
    "S": "south",
    "W": "west",
    "NE": "northeast",
    "NW": "northwest",
    "SE": "southeast",
    "SW": "southwest",
    "U": "up",
    "D": "down",
    "IN": "in",
    "OUT": "out",
}


@dataclass
class Room:
    code: str
    title: str
    text: str
    # For each exit to a room of this world, its key and that room's code.
    exits: dict[str, str]
    exit_texts: dict[str, str]


def read_rooms(path: Path) -> list[Room]:
    world = json.loads(path.read_text(encoding="utf-8"))
    nodes = world["nodes"]
    keys = [*DIRECTIONS, "portal", *world.get("rules", {}).get("portals", [])]
    return [
        Room(
            code=code,
            title=node.get("label") or code,
            text=node.get("text", ""),
            exits={key: str(node[key]) for key in keys if str(node.get(key)) in nodes},
            exit_texts={key: node.get(f"{key}.text", "") for key in keys},
        )
        for code, node in nodes.items()
    ]


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"error: {what} is {found!r}, and should be {wanted!r}")
