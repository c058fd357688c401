"""Usage: check_evennia.py WORLD.json NAME, in the folder of an Evennia game.

Has the superuser type `batchcommands NAME`, and compares what the game then has with the world.
"""

import os
import re
import sys
from pathlib import Path
from typing import Any

import django
import evennia
from rooms import DIRECTIONS, Room, expect, read_rooms

COMMANDS = {"@dig/teleport", "@desc", "@open", "@teleport/quiet", "@py/noecho"}
# The most characters in a name, less room for the escapes.
LONGEST_WHOLE_TITLE = 200


def start() -> Any:
    """Loads the game as its server does, and returns the superuser's character."""
    sys.path.insert(0, os.getcwd())
    os.environ["DJANGO_SETTINGS_MODULE"] = "server.conf.settings"
    django.setup()
    evennia._init()
    from evennia.server import initial_setup

    if not evennia.AccountDB.objects.exists():
        evennia.AccountDB.objects.create_superuser("builder", "", None)
        initial_setup.create_objects()
    return evennia.ObjectDB.objects.get(id=1)


def run_batch(builder: Any, name: str) -> list[str]:
    """Returns the commands that Evennia found in the file and ran."""
    execute, commands = builder.execute_cmd, []

    def record(command: str) -> None:
        commands.append(command)
        execute(command)

    builder.execute_cmd = record
    execute(f"batchcommands {name}")
    del builder.execute_cmd
    return commands


def shown(text: str) -> str:
    """What a player reads. A game may run the functions in all that it sends, which must find none."""
    from evennia.utils import ansi, funcparser, text2html

    # That parser also drops backslashes, and a game without it would show doubled ones.
    parsed = funcparser.FuncParser(funcparser.FUNCPARSER_CALLABLES).parse(text)
    expect(f"{text!r} after its functions", parsed.replace("\\", ""), text.replace("\\", ""))
    expect(
        f"the number of links that run a command in {text!r}", text2html.parse_html(text).count("mxplink"), 0
    )
    return " ".join(ansi.parse_ansi(text, strip_ansi=True, mxp=True).split())


def written(text: str) -> str:
    """A text as it should be shown. Control characters are spaces, and the bar of a link is broken."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", re.sub(r"\|(?=l[cute])", "¦", text)).split())


def check_room(room: Room, built: dict[str, Any], builder: Any) -> None:
    own, title = built[room.code], written(room.title) or room.code
    if len(title) > LONGEST_WHOLE_TITLE:
        title = title[: max(len(shown(own.key)), 1)]
    expect(f"the title of {room.code}", shown(own.key), title)
    expect(f"the class of {room.code}", own.typeclass_path, "typeclasses.rooms.Room")
    expect(f"the number of aliases of {room.code}", len(own.aliases.all()), 1)
    if room.text.strip():
        expect(f"the description of {room.code}", shown(own.db.desc), written(room.text))
    targets = sorted(built[target].id for target in room.exits.values())
    expect(f"where {room.code} leads", sorted(way.destination.id for way in own.exits), targets)
    ways = {way.key: way for way in own.exits}
    for key in room.exits.keys() & DIRECTIONS.keys():
        if room.exit_texts[key].strip():
            text = shown(ways[DIRECTIONS[key]].db.desc)
            expect(f"the description of {key} in {room.code}", text, written(room.exit_texts[key]))
        builder.location = own
        builder.execute_cmd(key.lower())
        expect(f"the room {key} of {room.code}", builder.location, built[room.exits[key]])


def main() -> None:
    rooms, builder = read_rooms(Path(sys.argv[1])), start()
    objects = evennia.ObjectDB.objects.order_by("id")
    before = {item.id: (item.key, item.db.desc) for item in objects.all()}
    commands = run_batch(builder, sys.argv[2])
    expect("the set of other commands", {command.split()[0] for command in commands} - COMMANDS, set())
    kept = {item.id: (item.key, item.db.desc) for item in objects.filter(id__lte=max(before))}
    expect("what the game had before", kept, before)

    new = list(objects.filter(id__gt=max(before)))
    dug, exits = [item for item in new if not item.destination], sum(len(room.exits) for room in rooms)
    expect("the number of rooms and of exits", (len(dug), len(new) - len(dug)), (len(rooms), exits))
    built = {room.code: item for room, item in zip(rooms, dug)}
    for room in rooms:
        check_room(room, built, builder)
    print(f"  Evennia ran {len(commands)} commands, and has {len(rooms)} rooms and {exits} exits")


if __name__ == "__main__":
    main()
