#!/bin/sh
# usage: embed.sh NAME FOLDER FILE...
# Writes C source that defines NAME_files and NAME_file_count. Each is named by its path below FOLDER.
set -eu
name=$1 folder=$2
shift 2

echo '#include "server/games/bundled.h"'
number=0
for file in "$@"; do
    number=$((number + 1))
    echo "static const uint8_t ${name}_${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
done

echo "const ttp_file ${name}_files[] = {"
number=0
for file in "$@"; do
    number=$((number + 1))
    echo "{\"${file#"$folder"}\", {${name}_$number, sizeof ${name}_$number}},"
done
echo '};'
echo "const int ${name}_file_count = $number;"
