#!/usr/bin/env python3
"""A submarine that plays one match. Usage: hunter.py ADDRESS NAME ROOM [BOT_SKILL]"""
import json
import subprocess
import sys
from cmath import phase, rect
from collections.abc import Iterator
from math import degrees, radians, remainder
from typing import Any

Line = dict[str, Any]  # Places and velocities are complex numbers: x + yj.


def place(thing: Line, seconds: float = 0) -> complex:
    """Where a thing is, or will be if it holds its course."""
    travel = rect(thing.get("speed", 0) * seconds, radians(thing.get("heading", 0)))
    return complex(thing["x"], thing["y"]) + travel


def is_clear(start: complex, heading: float, length: float, margin: float, terrain: Line) -> bool:
    path = [start + rect(step, radians(heading)) for step in range(20, int(length), 20)]
    return all(abs(at - place(isle)) > isle["radius"] + margin for isle in terrain["islands"] for at in path)


def fight(you: Line, enemy: Line, terrain: Line, torpedo: Line) -> Iterator[Line]:
    here, meeting = place(you), place(enemy)
    for _ in range(3):
        meeting = place(enemy, abs(meeting - here) / torpedo["speed"])
    aim, distance = degrees(phase(meeting - here)), abs(meeting - here)
    has_shot = distance < 450 and is_clear(here, aim, distance, 6, terrain)
    courses = (aim + swerve for swerve in sorted(range(-180, 180, 10), key=abs))
    course = aim if has_shot else next((c for c in courses if is_clear(here, c, 150, 28, terrain)), aim)
    may_go = not has_shot and is_clear(here, you["heading"], 110, 20, terrain)
    yield {"do": "heading", "value": course}
    yield {"do": "speed", "value": 0.6 if may_go else 0}
    yield {"do": "load", "weapon": "torpedo"}
    if you["mounts"][0]["ready"] and has_shot and abs(remainder(aim - you["heading"], 360)) < 3:
        yield {"do": "fire"}


def answer(line: Line, latest: dict[str, Line], skill: list[str]) -> Iterator[Line]:
    if line["type"] == "room" and not line["running"]:
        others = [member for member in line["members"] if member["name"] != line["you"]]
        if line["owner"] != line["you"]:
            yield {"do": "ready"}
        elif skill and not others:
            yield {"do": "add_bot", "skill": skill[0]}
        elif others and all(member["ready"] for member in others):
            yield {"do": "start"}
    elif line["type"] == "world" and line["you"]["alive"]:
        enemies = [other for other in line["vehicles"] if other["enemy"] and other["alive"]]
        if enemies:
            nearest = min(enemies, key=lambda enemy: abs(place(enemy) - place(line["you"])))
            yield from fight(line["you"], nearest, latest["terrain"], latest["rules"]["weapons"]["torpedo"])
        else:
            yield {"do": "speed", "value": 0}


def main(address: str, name: str, room: str, *skill: str) -> int:
    command = ["hulldown", address, "--name", name, "--bot", "--room", room]
    latest: dict[str, Line] = {}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as game:
        for line in map(json.loads, game.stdout or ()):
            latest[line["type"]] = line
            if line["type"] == "round_over":
                print(f"Round {line['round']}: {', '.join(line['winners']) or 'nobody'} won", flush=True)
            elif line["type"] in ("match_over", "left"):
                break
            for order in answer(line, latest, list(skill)):
                print(json.dumps(order), file=game.stdin, flush=True)
    return game.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (4, 5) else __doc__)
