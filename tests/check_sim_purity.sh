#!/bin/sh
# Checks that sim/ has no writable global, no float, and no call of I/O, a clock or libm; and that sim/ and
# proto/ include neither each other nor server/. Run it from the repository's root.
set -eu
export LC_ALL=C

: "${CC:=cc}"
flags="-std=c11 -D_XOPEN_SOURCE=700 -I. $("${PKG_CONFIG:-pkg-config}" --cflags libxxhash yaml-0.1 expat jansson zlib libzstd lua5.4)"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

# Spelled out, since str* would also admit strtod, strtok, strftime and strcoll.
cat >"$work/allowed" <<'END'
(__)?mem(chr|cmp|cpy|move|set)(_chk)?
(__)?str(n?cat|n?cmp|n?cpy|n?len|r?chr|c?spn|pbrk|str)(_chk)?
(__)?v?snprintf(_chk)?
malloc|calloc|realloc|free|qsort|bsearch
abort|__assert_fail|__stack_chk_(fail|fail_local|guard)|_GLOBAL_OFFSET_TABLE_
__(u?(div|mod|divmod)|mul|ashl|ashr|lshr|clz|ctz|ffs|popcount|bswap)[sdt]i[234]
XXH3_.*
yaml_parser_(initialize|set_input_string|parse|delete)|yaml_event_delete
XML_(Parser(Create|Free)|Parse|StopParser|ErrorString|GetErrorCode|GetCurrent(Line|Column)Number)
XML_Set(UserData|(Element|CharacterData|StartDoctypeDecl)Handler)
json_(loadb|stringn|string_value|string_length|delete)
lua_[a-z]+|luaopen_(base|math|string|table)|tt_prelude|(new|use|free)locale
luaL_((arg|type)error|getmetafield|check(any|integer|lstring|stack|type|version_)|error|loadbufferx|newstate|ref|setfuncs|where)
inflate(Init2_|End)?|ZSTD_(decompress|isError|getErrorCode)
END

# Without floating-point registers, a float fails to compile or calls a helper that is not allowed.
no_float=-mgeneral-regs-only
if ! echo 'int x;' | $CC -Werror $no_float -x c -c -o "$work/probe.o" - 2>/dev/null; then
    echo "note: $CC has no $no_float, so floats go unchecked"
    no_float=''
fi

# Objects of its own, because sanitizers add globals and calls, and optimizers remove them.
compile() {
    find "$1" -name '*.c' | while read -r source; do
        mkdir -p "$2/$(dirname "$source")"
        # shellcheck disable=SC2086 # these are lists of flags
        $CC $flags $no_float -O0 -fno-common -c -o "$2/${source%.c}.o" "$source" ||
            echo "$source: has a float, or does not compile"
    done
}

# .data.rel.ro is constant once the loader has filled in its addresses.
writable_globals() {
    objdump -h "$1" | awk -v object="$1" '
        $1 ~ /^[0-9]+$/ { section = $2; size = $3; next }
        /ALLOC/ && !/READONLY/ && size !~ /^0+$/ && section !~ /^\.data\.rel\.ro/ {
            print object ": has a writable global in " section
        }'
    nm -P "$1" | awk -v object="$1" '$2 == "C" { print object ": has a writable global, " $1 }'
}

foreign_symbols() {
    nm -Pu "$1" | cut -d' ' -f1 | grep -vxEf "$work/allowed" | grep -vxFf "$2" |
        sed "s|.*|$1: uses &, which is not on the allow-list|"
}

foreign_includes() {
    grep -rnE "^[[:space:]]*#[[:space:]]*include[[:space:]]*[\"<]([^\">]*/)?($2)/" "$1" |
        sed 's/$/ crosses a layer/'
}

# Prints a line for each offence in the tree at $1.
offences() (
    objects=$(mktemp -d "$work/objects.XXXXXX")
    cd "$1"
    foreign_includes sim 'proto|server'
    foreign_includes proto 'sim|server'
    compile sim "$objects"
    cd "$objects"
    find sim -name '*.o' -exec nm -Pg --defined-only {} + | cut -d' ' -f1 >own
    [ -s own ] || echo "sim/ defines nothing"
    find sim -name '*.o' | sort | while read -r object; do
        writable_globals "$object"
        foreign_symbols "$object" own
    done
)

# usage: must_catch FILE PATTERN SOURCE
must_catch() {
    tree=$(mktemp -d "$work/planted.XXXXXX")
    mkdir "$tree/sim" "$tree/proto"
    echo 'int innocent(void) { return 0; }' >"$tree/sim/innocent.c"
    printf '%b\n' "$3" >"$tree/$1"
    offences "$tree" 2>/dev/null | grep -qE "$2" && return
    printf 'FAIL the purity check misses this in %s:\n%b\n' "$1" "$3"
    exit 1
}

must_catch sim/a.c 'global in .*data' 'int count = 1;'
must_catch sim/a.c 'global in .*bss' 'int next(void) { static int count; return count++; }'
must_catch sim/a.c 'global in .tbss' '_Thread_local int count;'
must_catch sim/a.c 'global, count' '__attribute__((common)) int count;'
must_catch sim/a.c 'uses .*time' '#include <time.h>\nlong now(void) { return time(0); }'
must_catch sim/a.h 'crosses' '#include "proto/wire/buffer.h"'
must_catch proto/a.h 'crosses' '#include "../server/util/text.h"'
[ -z "$no_float" ] || must_catch sim/a.c 'has a float|uses __.*sf' 'int scale(int x) { return x * 0.3f; }'

offences . >"$work/offences"
if [ -s "$work/offences" ]; then
    sed 's/^/FAIL /' "$work/offences"
    exit 1
fi
echo "ok   sim/ is pure, and the layers are apart"
