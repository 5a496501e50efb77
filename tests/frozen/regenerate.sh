#!/bin/sh
# Moves each frozen recording of today's rules to the map of its name beside it, and renews its
# hashes. Its inputs and expectations are kept, and must still hold. Run this only for a deliberate
# change of rules that have not been released. Those of rules-1/ are stored data, and never change.
# It also renews the digests of tests/movement/, as frozen_test.c there describes.
set -eu
cd "$(dirname "$0")/../.."
make -s build/koma build/tests/movement/frozen_test
for recording in tests/frozen/*.replay; do
    map=$(sed -n 's/^embed "\(.*\)"$/\1/p' "$recording")
    build/koma replay "$recording" --map "tests/frozen/$map" --update
    # Saved states only make seeking quicker, and their text is frozen elsewhere.
    sed '/^[0-9]* state /,/^|end$/d' "$recording" >"$recording.new"
    mv "$recording.new" "$recording"
done
KOMA_RENEW=all build/tests/movement/frozen_test
sh tests/transcript/freeze.sh
