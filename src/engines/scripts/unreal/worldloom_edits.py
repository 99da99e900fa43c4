"""From a pose in Unreal to an edit for Worldloom. A pose is [location, quaternion, scale]."""

from __future__ import annotations

import json
import math
import os

# Less than this is rounding, and not a designer's doing.
CENTIMETRES = 0.1
SHARE = 1e-4


def times(a: list, b: list) -> list:
    """The turn b, and then a."""
    (ax, ay, az, aw), (bx, by, bz, bw) = a, b
    return [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]


def inverse(turn: list) -> list:
    return [-turn[0], -turn[1], -turn[2], turn[3]]


def turned(turn: list, vector: list) -> list:
    return times(times(turn, [*vector, 0]), inverse(turn))[:3]


def is_same(a: list, b: list) -> bool:
    turn = times(a[1], inverse(b[1]))
    return math.dist(a[0], b[0]) < CENTIMETRES and math.hypot(*turn[:3]) < SHARE and math.dist(a[2], b[2]) < SHARE


def carried(anchor: list, before: list, after: list) -> list:
    """Where a thing is once its mesh has gone from one pose to another. The mesh may have its own pivot and front."""
    offset = turned(inverse(before[1]), [a - b for a, b in zip(anchor[0], before[0])])
    growth = [a / b for a, b in zip(after[2], before[2])]
    offset = turned(after[1], [a * b for a, b in zip(offset, growth)])
    front = times(inverse(before[1]), anchor[1])
    if abs(turned(front, [1, 0, 0])[1]) > math.sqrt(0.5):
        growth = [growth[1], growth[0], growth[2]]
    location = [a + b for a, b in zip(after[0], offset)]
    return [location, times(after[1], front), [a * b for a, b in zip(anchor[2], growth)]]


def place_of(location: list, origin: list) -> list:
    return [round(location[axis] / 100 + start, 4) for axis, start in zip((0, 2, 1), origin)]


def edit_of(id: str, source: dict, pose: list | None) -> dict | str:
    """The edit that gives a thing this pose, or with None deletes it; or else why there is none."""
    thing = source["things"][id]
    anchor, before = thing["anchor"], thing["pose"]
    if not anchor:
        return "it is made for its place, so change its building or its node"
    was = {"role": thing["role"], "at": place_of(anchor[0], source["origin"])}
    if not pose:
        return {"delete": id, "was": was}
    if min(pose[2]) <= 0:
        return "a thing cannot be mirrored or flattened"
    scaled = math.dist(pose[2], before[2]) >= SHARE
    turn = times(pose[1], inverse(before[1]))
    tilted = math.hypot(*turn[:2]) >= SHARE
    if thing["unique"] and (scaled or tilted):
        return "what is built of bricks cannot be scaled or tilted"
    location, (x, y, z, w), scale = carried(anchor, before, pose)
    to = place_of(location, source["origin"])
    # What an earlier edit holds in the air must not fall when it is moved sideways or turned.
    held = abs(thing.get("held", math.inf) - was["at"][1]) < CENTIMETRES / 100
    rests = source["on_land"] and (thing["unique"] or not held and abs(pose[0][2] - before[0][2]) < CENTIMETRES)
    edit = {"move": id, "to": to[::2] if rests else to}
    # Unreal's frame is a reflection of Worldloom's, which reverses the sense of every turn.
    if tilted or not (rests or thing["unique"]):
        edit["rotation"] = [round(part, 7) for part in (-x, -z, -y, w)]
    elif abs(turn[2]) >= SHARE:
        edit["yaw"] = round(math.remainder(math.degrees(2 * math.atan2(-z, w)), 360), 4)
    if scaled:
        edit["scale"] = [round(scale[axis], 5) for axis in (0, 2, 1)]
    return {**edit, "was": was}


def target_of(edit: dict) -> str | None:
    return edit.get("move") or edit.get("delete")


def height_of(move: dict) -> float | None:
    """The height at which it holds its thing; None if that rests on the ground."""
    return move["to"][1] if len(move["to"]) == 3 else None


def read_edits(path: str) -> dict:
    if not os.path.exists(path):
        return {"format": "worldloom-edits", "version": 1, "by": "author", "edits": []}
    try:
        with open(path, "rb") as file:
            data = json.loads(file.read())
        data = {"edits": data} if isinstance(data, list) else data
        later = float(data.get("version", 1)) > 1
        if not later and isinstance(data["edits"], list) and all(isinstance(edit, dict) for edit in data["edits"]):
            return data
    except (ValueError, KeyError, TypeError, AttributeError):
        later = False
    if later:
        raise ValueError(f"{path} has edits of version {data['version']}, but this script writes version 1. Upgrade it.")
    raise ValueError(f"{path} is not a JSON file of edits, and would be lost. Name another.")


def write_edits(path: str, data: dict) -> None:
    """An edit to a line, so that source control can merge two designers' work."""
    head = "".join(f"{json.dumps(key)}:{json.dumps(value)}," for key, value in data.items() if key != "edits")
    lines = ",\n".join(json.dumps(edit, separators=(",", ":")) for edit in data["edits"])
    os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
    with open(f"{path}.tmp", "w", encoding="utf-8", newline="\n") as file:
        file.write(f'{{{head}"edits":[\n{lines}\n]}}\n')
    os.replace(f"{path}.tmp", path)
