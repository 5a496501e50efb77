#!/bin/sh
# Usage: run.sh SECONDS TARGET...
# Runs libFuzzer targets, starting from their kept inputs. New inputs, and any that fails, go beside
# the target: copy a failing one into tests/fuzz/NAME/ to make it a test.
set -eu

seconds=$1
shift
status=0
for target in "$@"; do
    name=$(basename "$target" _fuzz)
    mkdir -p "$target.corpus"
    set -- "$target.corpus"
    [ ! -d "tests/fuzz/$name" ] || set -- "$@" "tests/fuzz/$name"
    [ ! -f "tests/fuzz/$name.dict" ] || set -- "$@" "-dict=tests/fuzz/$name.dict"
    if "$target" -max_total_time="$seconds" -timeout=60 -artifact_prefix="$target." "$@" \
        2>"$target.log"; then
        echo "$name: $(tail -n 1 "$target.log")"
    else
        tail -n 60 "$target.log"
        status=1
    fi
done
exit "$status"
