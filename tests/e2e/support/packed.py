"""The packed snapshot encoding of docs/protocol.md.

A snapshot is a dictionary from a table's name to its rows: a list for a transient table, and otherwise a
dictionary by handle. A row is a list of integers, in the order of the table's fields.
"""
from .games import SCALE

CHANGE, REMOVE, INSERT, END = "1", "01", "001", "000"


def wrap(value):
    return (value + 2**31) % 2**32 - 2**31


def split_fields(table):
    """The indexes of the moving fields, and of the still ones."""
    moves = [field["kind"] in ("counter", "position") for field in table["fields"]]
    return [i for i, m in enumerate(moves) if m], [i for i, m in enumerate(moves) if not m]


def with_names(tables, snapshot):
    """The snapshot with each row as a dictionary, and names as their text."""
    def named(table, row):
        return {field["name"]: field["names"][value] if field["kind"] == "name" else value
                for field, value in zip(table["fields"], row)}

    return {table["name"]: [named(table, row) for row in snapshot[table["name"]]] if table["transient"]
            else {handle: named(table, row) for handle, row in snapshot[table["name"]].items()}
            for table in tables}


def as_dumped(entities, teams):
    """The named rows of the table `entities`, as `replay dump` prints them."""
    ids = {handle: "{team}/{type}/{birth}".format(**row) for handle, row in entities.items()}

    def dumped(handle, row):
        entity = {**row, "id": ids[handle], "x": row["x"] / SCALE, "y": row["y"] / SCALE,
                  "target": ids.get(row["target"]),  # the dump omits one that has just died
                  "seen_by": [team for i, team in enumerate(teams) if row["seen_by"] >> i & 1]}
        return {key: value for key, value in entity.items() if value is not None}

    return [dumped(handle, row) for handle, row in entities.items()]


class BitReader:
    def __init__(self, data):
        self.bits = "".join(f"{byte:08b}" for byte in data)
        self.at = 0

    def bit(self):
        self.at += 1
        return self.bits[self.at - 1] == "1"

    def u(self, k):
        one = self.bits.index("1", self.at)
        self.at = one + 1 + (one - self.at) + k
        return int(self.bits[one:self.at], 2) - 2**k

    def s(self, k):
        z = self.u(k)
        return -(z + 1) // 2 if z % 2 else z // 2

    def edit(self):
        code = next(code for code in (CHANGE, REMOVE, INSERT, END) if self.bits.startswith(code, self.at))
        self.at += len(code)
        return code

    def differences(self, base):
        return [wrap(value + self.s(0)) for value in base]

    def check_end(self):
        padding = self.bits[self.at:]
        assert self.at <= len(self.bits) and len(padding) < 8 and "1" not in padding, "bad padding"


class Decoder:
    def __init__(self, tables):
        self.tables = tables
        self.keyframe = False
        self.snapshot = {}
        self.steps = {}

    def decode(self, data):
        bits = BitReader(data)
        self.keyframe = bits.bit()
        self.snapshot = {table["name"]: self._transient(bits, table) if table["transient"]
                         else self._lasting(bits, table) for table in self.tables}
        bits.check_end()
        return self.snapshot

    def expected(self, table):
        """The handles and rows that the next snapshot's edits start from."""
        moving, _ = split_fields(table)
        for handle, old in self.snapshot[table["name"]].items():
            row = list(old)
            for i, step in zip(moving, self.steps[table["name"]][handle]):
                row[i] = wrap(row[i] + step)
            yield handle, row

    @staticmethod
    def _transient(bits, table):
        rows = [[0] * len(table["fields"])]
        for _ in range(bits.u(0)):
            rows.append(bits.differences(rows[-1]))
        return rows[1:]

    def _lasting(self, bits, table):
        moving, still = split_fields(table)
        last = {} if self.keyframe else self.snapshot[table["name"]]
        expected = iter(()) if self.keyframe else self.expected(table)
        new = [(0, [0] * len(table["fields"]))]  # what the first insert counts from
        while (edit := bits.edit()) != END:
            new += [next(expected) for _ in range(bits.u(0))]
            if edit == CHANGE:
                new.append(next(expected))
                self._correct(bits, new[-1][1], moving, still)
            elif edit == REMOVE:
                next(expected)
            else:
                handle, row = new[-1]
                new.append((handle + bits.u(0) + 1, bits.differences(row)))
        rows = dict(new[1:] + list(expected))
        self.steps[table["name"]] = {
            handle: [bits.s(0) if self.keyframe else wrap(row[i] - last.get(handle, row)[i]) for i in moving]
            for handle, row in rows.items()}
        return rows

    @staticmethod
    def _correct(bits, row, moving, still):
        if bits.bit():
            for i in moving:
                row[i] = wrap(row[i] + bits.s(3))
        at = 0
        while bits.bit():
            at += bits.u(0)
            row[still[at]] = wrap(row[still[at]] + bits.s(0))
            at += 1


def u(value, k):
    digits = f"{value + 2**k:b}"
    return "0" * (len(digits) - 1 - k) + digits


def s(value, k):
    value = wrap(value)
    return u(2 * value if value >= 0 else -2 * value - 1, k)


class Encoder:
    """For forging pictures. It spells out every row, so its bytes are valid but unlike the server's."""

    def __init__(self, tables):
        self.tables = tables
        self.decoder = Decoder(tables)  # knows what a reader expects next

    def encode(self, snapshot, keyframe):
        bits = "1" if keyframe else "0"
        for table in self.tables:
            rows = snapshot[table["name"]]
            if table["transient"]:
                bits += self._transient(table, rows)
            else:
                bits += self._lasting(table, rows, keyframe)
        bits += "0" * (-len(bits) % 8)
        data = int(bits, 2).to_bytes(len(bits) // 8, "big")
        assert self.decoder.decode(data) == snapshot
        return data

    @staticmethod
    def _differences(row, base):
        return "".join(s(value - old, 0) for value, old in zip(row, base))

    def _transient(self, table, rows):
        return u(len(rows), 0) + "".join(map(self._differences, rows, [[0] * len(table["fields"])] + rows))

    def _lasting(self, table, rows, keyframe):
        moving, still = split_fields(table)
        expected = {} if keyframe else dict(self.decoder.expected(table))
        bits, last_handle, last_row = "", 0, [0] * len(table["fields"])
        for handle in sorted({*expected, *rows}):
            if handle not in rows:
                bits += REMOVE + u(0, 0)
                continue
            row = rows[handle]
            if handle in expected:
                bits += CHANGE + u(0, 0) + "1" + "".join(s(row[i] - expected[handle][i], 3) for i in moving)
                bits += "".join("1" + u(0, 0) + s(row[i] - expected[handle][i], 0) for i in still) + "0"
            else:
                bits += INSERT + u(0, 0) + u(handle - last_handle - 1, 0) + self._differences(row, last_row)
            last_handle, last_row = handle, row
        return bits + END + (s(0, 0) * len(rows) * len(moving) if keyframe else "")
