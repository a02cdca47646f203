"""A game with every stage and every kind of command, and random play for it."""
from . import games

RULES = """
on.command("cheer", function(command)
    local a, team = command.args, command.team
    team.mood = (team.mood * 31 + a.count + math.floor(a.size * 256 + a.at.x * 7 + a.way.y * 99)
        + (a.loud and 1 or 0) + (a.who and a.who.health or 0) + #a.tune) % 9973
    return a.count % 2 == 0 or "not now"
end)"""
ARGUMENTS = {"count": "whole", "size": {"type": "number", "min": -9}, "loud": "flag", "at": "point",
             "way": "direction", "who": {"type": "entity", "optional": True},
             "tune": {"type": "choice", "of": ["la", "tra"]}}
TEAMS = "red", "blue", "green"
LEVEL_TICKS = 20
SEATS = ("--seat=red", "--seat=red",
         '--seat={"team": "blue", "parameters": {"deck": "heavy", "motto": "it\'s"}}')


def game(**keys):
    spawns = [games.spawn("soldier", team, 10.5 + 3 * index, 10.5, count=2)
              for index, team in enumerate(TEAMS)]
    spawns += [games.spawn("scout", "red", 5.5, 3.5 + seat, seat=seat) for seat in (0, 1)]
    spawns += [games.spawn("gunner", "blue", 20.5, 20.5, when={"deck": "heavy"}),
               games.spawn("post", "wild", 30.5, 30.5), games.spawn("scout", "wild", 28.5, 30.5)]
    levels = [games.level(spawns, name, (32, 32), [{"time_limit": 1}]) for name in ("first", "second")]
    return games.game(*levels, **{
        "teams": [{"name": "red", "max_seats": 2}, "blue", "green", {"name": "wild", "seats": 0}],
        "stages": {"lobby": 0.2, "intro": 0.1, "outro": 0.1, "scores": 0.2},
        "pause": {"count": 9, "length": 0.2}, "scripts": "rules.lua",
        "commands": {"cheer": {"args": ARGUMENTS}},
        "fields": {"team": {"mood": {"type": "whole", "seen_by": "all"}}}, **keys})


def command(chance, units, is_ready=True, tile=1):
    """Its sender and its time are left out. A `tile` of 256 makes it a client's."""
    def length(least, most):
        drawn = chance.randint(least * games.SCALE, most * games.SCALE)
        return drawn if tile == games.SCALE else drawn / games.SCALE

    def point(least=0, most=32):
        return [length(least, most), length(least, most)]

    some = chance.choice(["all", [chance.choice(units)]])
    reach = chance.choice([1, 8_000_000])
    return chance.choice([
        {"do": "move", "units": some, "to": point(), "queue": chance.random() < 0.5},
        {"do": "attack", "units": "all", "target": chance.choice(units)},
        {"do": "steer", "direction": point(-reach, reach)}, {"do": "fire", "direction": point(-1, 1)},
        {"do": "pause"}, {"do": "resume"}, {"do": "resume"}, {"do": "ready" if is_ready else "pause"},
        {"do": "cheer", "args": {"count": chance.randrange(9), "size": length(-9, 9), "at": point(),
                                 "loud": chance.random() < 0.5, "way": point(1, 2),
                                 "who": chance.choice([None, *units]),
                                 "tune": chance.choice(["la", "tra"])}}])


def command_file(chance):
    units = [f"{team}/soldier/{birth}" for team in TEAMS for birth in (1, 2)]
    is_ready = chance.random() < 0.6
    lines = [] if is_ready else [{"auto_ready": False}]
    for _ in range(400):
        team = chance.choice([*TEAMS, "wild"])
        still = {"tick": chance.choice([0, LEVEL_TICKS, chance.randrange(LEVEL_TICKS)]),
                 "delay": chance.randint(1, 7)}
        time = chance.choice([still, {"tick": chance.randint(1, LEVEL_TICKS), "delay": 0}])
        lines.append({"level_run": chance.randint(1, 2), **time, "team": team,
                      "seat": chance.randrange(2 if team == "red" else 1),
                      **command(chance, units, is_ready)})
    lines.append({"level_run": chance.randint(1, 2), "tick": chance.randint(1, LEVEL_TICKS), "team": "green",
                  "do": "forfeit", "cause": chance.choice([None, "bot_crash", "bot_timeout"])})
    return lines
