"""Writes one description of a Tiled map, in the shape of Tiled's JSON, in each form that Tiled saves."""
import base64
import gzip
import json
import struct
import zlib
from xml.sax.saxutils import quoteattr

import zstandard

COMPRESSORS = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
PACKINGS = ("csv", *COMPRESSORS)
ACROSS, DOWN, DIAGONALLY = 1 << 31, 1 << 30, 1 << 29


def tiled_map(width, height, *layers, **more):
    return {"type": "map", "orientation": "orthogonal", "width": width, "height": height,
            "tilewidth": 16, "tileheight": 16, "tilesets": [tileset(firstgid=1)], "layers": list(layers),
            **more}


def tileset(*tiles, **more):
    return {"name": "set", "tilewidth": 16, "tileheight": 16, "tiles": list(tiles), **more}


def tile_layer(name, rows, **more):
    return {"type": "tilelayer", "name": name, **chunk(0, 0, rows), **more}


def chunked_layer(name, *chunks):
    return {"type": "tilelayer", "name": name, "chunks": list(chunks)}


def chunk(x, y, rows):
    return {"x": x, "y": y, "width": len(rows[0]), "height": len(rows),
            "data": [gid for row in rows for gid in row]}


def object_layer(name, *objects, **more):
    return {"type": "objectgroup", "name": name, "objects": list(objects), **more}


def group(name, *layers, **more):
    return {"type": "group", "name": name, "layers": list(layers), **more}


def box(x, y, width=0, height=0, **more):
    return {"x": x, "y": y, "width": width, "height": height, **more}


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    return [{"name": name, "type": kinds[type(value)], "value": value} for name, value in values.items()]


def packed(value, packing):
    """The same, with all cells in that packing."""
    if isinstance(value, list):
        return [packed(item, packing) for item in value]
    if not isinstance(value, dict) or packing not in COMPRESSORS:
        return value
    result = {key: item if key == "data" else packed(item, packing) for key, item in value.items()}
    if "data" in value:
        cells = struct.pack(f"<{len(value['data'])}I", *value["data"])
        result["data"] = base64.b64encode(COMPRESSORS[packing](cells)).decode()
    if value.get("type") == "tilelayer":
        result.update(encoding="base64", compression="" if packing == "base64" else packing)
    return result


def as_json(value, packing="csv"):
    return json.dumps(packed(value, packing), indent=1).replace("/", "\\/")


def as_xml(value, packing="csv"):
    """The packing "tiles" gives each cell an element."""
    root = element(value["type"], packed(value, packing), packing)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}'


def cells_xml(data, packing):
    if packing == "tiles":
        return "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in data)
    return "\n" + (data if isinstance(data, str) else ",".join(map(str, data))) + "\n"


def children_xml(key, value, packing):
    if key in ("polygon", "polyline"):
        return f'<{key} points="' + " ".join(f"{point['x']},{point['y']}" for point in value) + '"/>'
    if key in ("ellipse", "point"):
        return f"<{key}/>"
    if key == "data":
        return cells_xml(value, packing)
    if key == "properties":
        items = "".join(element("property", item, packing) for item in value)
        return f"<properties>{items}</properties>"
    if isinstance(value, dict):
        return element(key, value, packing)
    return "".join(element(item["type"] if key == "layers" else key[:-1], item, packing) for item in value)


def element(tag, value, packing):
    attributes, inside = "", ""
    for key, item in value.items():
        if key in ("data", "chunks"):
            cells = children_xml(key, item, packing)
            form = {"tiles": "", "csv": ' encoding="csv"', "base64": ' encoding="base64"'}.get(
                packing, f' encoding="base64" compression="{packing}"')
            inside += cells if tag == "chunk" else f"<data{form}>{cells}</data>"
        elif isinstance(item, (list, dict)) or key in ("ellipse", "point"):
            inside += children_xml(key, item, packing)
        elif key not in ("encoding", "compression") and (key, item) != ("type", tag):
            text = json.dumps(item) if key == "value" else str(int(item) if isinstance(item, bool) else item)
            attributes += f" {key}={quoteattr(item if isinstance(item, str) else text)}"
    tag = "layer" if tag == "tilelayer" else tag
    return f"<{tag}{attributes}>{inside}</{tag}>\n"
