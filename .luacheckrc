std = "lua54"
max_line_length = 110

-- What prelude.lua leaves of Lua's library, and the two globals of rule scripts.
files["server/games"] = {
    read_globals = { "on" },
    globals = { "level" },
    not_globals = {
        "io", "os", "debug", "package", "coroutine", "utf8", "load", "loadfile", "dofile", "collectgarbage",
        "warn", "arg", "_VERSION", "string.dump", "string.pack", "string.packsize", "string.unpack",
        "math.randomseed",
    },
}
files["tests/cross"] = files["server/games"]
files["tests/workshop"] = files["server/games"]

-- It defines those globals, and its functions have no bodies.
files["server/games/editor/api.lua"] = { globals = { "on", "require" }, unused = false }

files["replays/sources"] = files["server/games"]
