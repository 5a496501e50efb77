#!/bin/sh
# Prints the C source of BUNDLED_MAPS for the map files given.
set -eu

echo '#include "tui/files/bundled.h"'
echo 'const koma_bundled_map BUNDLED_MAPS[] = {'
for map in "$@"; do
    echo "{\"$(basename "$map" .map)\", (const char *)(const unsigned char[]){"
    od -An -v -tu1 "$map" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0}};'
