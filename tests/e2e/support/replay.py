"""Reads and writes the .ttr files of docs/replays.md."""
import io
import struct
from dataclasses import dataclass

import msgpack
import xxhash
import zstandard

from . import packed

SIGNATURE = bytes.fromhex("89 54 54 52 0d 0a 1a 0a")
CHUNK_HEAD = struct.Struct("<cIIQ")
HEAD_CHECK = struct.Struct("<I")
TRAILER = struct.Struct("<Q")

# The places in a step's array.
STEP, LEVEL_RUN, TICK, HASH, COMMANDS, PICTURE = range(6)


@dataclass
class Chunk:
    kind: str
    offset: int
    values: list


def head_check(head, offset):
    return HEAD_CHECK.pack(xxhash.xxh3_64_intdigest(head, seed=offset) & 0xFFFFFFFF)


def content_hash(files):
    digest = 0
    for file in files:
        digest = xxhash.xxh3_64_intdigest(file["content"], seed=digest)
    return f"{digest:016x}"


def is_keyframe(step):
    return step[PICTURE][0] >= 0x80


def index_of(chunks):
    index, level_offset = [], None
    for chunk in chunks:
        if chunk.kind == "L":
            level_offset = chunk.offset
        elif chunk.kind == "S":
            index += [step[:HASH] + [chunk.offset, level_offset]
                      for step in chunk.values if is_keyframe(step)]
    return index


class Replay:
    """Reading checks all of the framing; writing makes it right for any content."""

    def __init__(self, data, is_whole=True):
        file = io.BytesIO(data)
        assert file.read(len(SIGNATURE)) == SIGNATURE, "bad signature"
        self.chunks = []
        while not self.chunks or self.chunks[-1].kind != "R" and (is_whole or file.tell() < len(data)):
            offset = file.tell()
            head = file.read(CHUNK_HEAD.size)
            assert file.read(HEAD_CHECK.size) == head_check(head, offset), f"bad chunk head at {offset}"
            kind, stored_size, size, checksum = CHUNK_HEAD.unpack(head)
            stored = file.read(stored_size)
            assert xxhash.xxh3_64_intdigest(stored) == checksum, f"bad checksum at {offset}"
            content = zstandard.ZstdDecompressor().decompress(stored, max_output_size=size)
            assert len(content) == size, f"bad size at {offset}"
            self.chunks.append(Chunk(kind.decode(), offset, list(msgpack.Unpacker(io.BytesIO(content)))))
        self.header, = self.chunks[0].values
        if is_whole:
            assert file.read() == TRAILER.pack(self.chunks[-1].offset), "bad trailer"
            self.result, self.index = self.chunks[-1].values

    @property
    def steps(self):
        return [step for chunk in self.chunks if chunk.kind == "S" for step in chunk.values]

    def pictures(self):
        decoder = packed.Decoder(self.header["tables"])
        return [decoder.decode(step[PICTURE]) for step in self.steps]

    def set_pictures(self, pictures):
        encoder = packed.Encoder(self.header["tables"])
        for step, picture in zip(self.steps, pictures):
            step[PICTURE] = encoder.encode(picture, is_keyframe(step))

    def to_bytes(self, edit_index=None):
        data = SIGNATURE
        for chunk in self.chunks:
            chunk.offset = len(data)
            if chunk.kind == "R":
                self.index[:] = index_of(self.chunks)
                if edit_index:
                    edit_index(self.index)
            content = b"".join(msgpack.packb(value, unicode_errors="surrogateescape")
                               for value in chunk.values)
            stored = zstandard.ZstdCompressor().compress(content)
            checksum = xxhash.xxh3_64_intdigest(stored)
            head = CHUNK_HEAD.pack(chunk.kind.encode(), len(stored), len(content), checksum)
            data += head + head_check(head, chunk.offset) + stored
        return data + (TRAILER.pack(self.chunks[-1].offset) if self.chunks[-1].kind == "R" else b"")
