"""Small games, as dictionaries. JSON is YAML, so they can be written out as they are."""

SCALE = 256
TWO_RED_SEATS = [{"name": "red", "seats": 2}, "blue"]

WEAPONS = {
    "rifle": {"damage": 10, "range": 5, "reload": 1},
    "laser": {"damage": 1000, "range": 5, "reload": 0.05},
    "mortar": {"damage": 30, "spread": 10, "range": 9, "reload": 1, "speed": 12, "blast": 2},
}
UNITS = {
    "soldier": {"health": 100, "speed": 3, "weapon": "rifle"},
    "gunner": {"health": 60, "speed": 2, "weapon": "mortar"},
    "scout": {"health": 40, "speed": 5},
    "tower": {"health": 500, "weapon": "laser"},
    "post": {"health": 30},
}


def spawn(unit, team, x, y, **keys):
    return {"unit": unit, "team": team, "at": [x, y], **keys}


def level(spawns, name="field", size=(64, 64), victory=("eliminate",)):
    return {"name": name, "size": size, "spawn": spawns, "victory": victory}


def game(*levels, **keys):
    """Unless it is given stages, every step but a level's first is a tick."""
    return {"name": "test", "teams": ["red", "blue"], "weapons": WEAPONS, "units": UNITS, "levels": levels,
            "stages": {"outro": 0}, **keys}


def standoff(**keys):
    """Two soldiers far apart: nothing happens until somebody gives an order."""
    return game(level([spawn("soldier", "red", 10.5, 32.5, name="ada"),
                       spawn("soldier", "blue", 50.5, 32.5, name="bob")]), **keys)


def shootout(winner, name="field"):
    """A level that a tower wins on tick 1."""
    loser = "blue" if winner == "red" else "red"
    return level([spawn("tower", winner, 10.5, 10.5), spawn("post", loser, 12.5, 10.5)], name)


def battle(name="field", seconds=25):
    """A level with shells, blasts and late arrivals. The far posts make it last to its time limit."""
    spawns = []
    for team, x, corner in (("red", 16.5, 1.5), ("blue", 36.5, 62.5)):
        spawns += [spawn("soldier", team, x, 30.5, count=6), spawn("gunner", team, x, 35.5, count=2),
                   spawn("scout", team, x, 25.5, name=f"{team} eye"), spawn("post", team, corner, corner),
                   spawn("soldier", team, x, 40.5, after=4)]
    return level(spawns, name, victory=["eliminate", {"time_limit": seconds}])


def charge(level_run=1):
    """The commands that bring the armies of battle() together."""
    return [{"level_run": level_run, "tick": 1, "team": team, "do": "attack_move", "units": "all",
             "to": [26.5, 32.5]} for team in ("red", "blue")]


def moving_ai_map(rows):
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows) + "\n"
