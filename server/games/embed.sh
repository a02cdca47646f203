#!/bin/sh
# Writes C source that holds the given files, each named by its path below server/games/.
set -eu

echo '#include "server/games/bundled.h"'
number=0
for file in "$@"; do
    number=$((number + 1))
    echo "static const uint8_t file_${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
done

echo 'const ttp_file tt_bundled_files[] = {'
number=0
for file in "$@"; do
    number=$((number + 1))
    echo "{\"${file#server/games/}\", {file_$number, sizeof file_$number}},"
done
echo '};'
echo "const int tt_bundled_file_count = $number;"
