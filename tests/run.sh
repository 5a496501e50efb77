#!/bin/sh
# Runs the test programs given, from the repository's root, and ends with their total.
set -u

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
export XDG_STATE_HOME="$scratch/state"

passed=0
failed=0
for program in "$@"; do
    "$program" >"$scratch/log" 2>&1
    status=$?
    # Check's summary reads "90%: Checks: 10, Failures: 1, Errors: 0".
    awk -F '[ ,]+' '/%: Checks: / { all += $3; bad += $5 + $7 } END { print all - bad, bad + 0 }' \
        "$scratch/log" >"$scratch/counts"
    read -r good bad <"$scratch/counts"
    if [ "$status" -ne 0 ]; then
        cat "$scratch/log"
        [ "$bad" -gt 0 ] || bad=1
        echo "FAIL ${program##*tests/}"
    else
        echo "ok   ${program##*tests/} ($good)"
    fi
    passed=$((passed + good))
    failed=$((failed + bad))
done

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
