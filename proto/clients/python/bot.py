"""Plays skirmish: mines ore, builds, trains riflemen and attacks.

Usage: bot.py HOST PORT TOKEN, or truetick run skirmish --bot red='exec:python3 bot.py'
"""
import random
import sys

from truetick import Client, Entity


def think(client: Client) -> None:
    team, tile, seen = client.welcome["team"], client.welcome["game"]["scale"], client.entities.values()
    books = next(row for row in client.tables["teams"].values() if row["team"] == team)

    def own(kind: str) -> list[Entity]:
        return [entity for entity in seen if entity["team"] == team and entity["type"] == kind]

    workers, soldiers, barracks = own("worker"), own("rifleman"), own("barracks")
    seams = [entity for entity in seen if entity["type"] == "ore_seam"]
    for worker in workers:
        if worker["order"] == "idle" and seams:
            seam = min(seams, key=lambda seam: abs(seam["x"] - worker["x"]) + abs(seam["y"] - worker["y"]))
            client.command("gather", units=[worker["id"]], target=seam["id"])
    for home in own("headquarters"):
        needs_room = books["supply"] + 3 > books["supply_cap"] < client.welcome["game"]["supply_limit"]
        plan = "bunkhouse" if needs_room else "barracks" if len(barracks) < 3 else None
        if plan and workers and all(worker["order"] != "build" for worker in workers):
            site = [axis + random.randint(-8, 8) * tile for axis in (home["x"], home["y"])]
            client.command("build", units=[workers[0]["id"]], unit=plan, to=site)  # refused if it is taken
        if len(workers) < 12 and not home["queued"]:
            client.command("train", units=[home["id"]], unit="worker")
    if free := [building["id"] for building in barracks if not building["queued"]]:
        client.command("train", units=free, unit="rifleman")
    if len(idle := [soldier["id"] for soldier in soldiers if soldier["order"] == "idle"]) >= 10:
        goals = [[entity["x"], entity["y"]] for entity in seen if entity["team"] not in (team, "neutral")]
        anywhere = [random.randrange(client.level[side] * tile) for side in ("width", "height")]
        client.command("attack_move", units=idle, to=goals[0] if goals else anywhere)


random.seed(1)
with Client(*sys.argv[1:], name="bot.py") as client:
    for message in client:
        if message["type"] == "snapshot":
            if client.match["stage"] == "play" and client.match["tick"] % 20 == 0:
                think(client)
            client.next()
    print(client.result["outcome"], *client.result["winners"])
