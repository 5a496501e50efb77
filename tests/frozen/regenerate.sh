#!/bin/sh
# Moves each frozen recording to the map of its name beside it, and renews its hashes. Its inputs
# and expectations are kept, and must still hold. Run this only for a deliberate change of the
# rules, which after a release needs a new KOMA_RULES_VERSION.
set -eu
cd "$(dirname "$0")/../.."
make -s build/koma
for recording in tests/frozen/*.replay; do
    map=$(sed -n 's/^embed "\(.*\)"$/\1/p' "$recording")
    build/koma replay "$recording" --map "tests/frozen/$map" --update
done
