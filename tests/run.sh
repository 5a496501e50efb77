#!/bin/sh
# Runs the test programs given, several at a time, from the repository's root, and ends with their total.
set -u

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM

# Many of them wait for a terminal, so more run at once than there are cores.
printf '%s\n' "$@" | xargs -n 1 -P "$(($(getconf _NPROCESSORS_ONLN) + 1))" sh -c '
    own=$0/$(echo "$1" | tr / _)
    XDG_STATE_HOME=$own.state "$1" >"$own.log" 2>&1
    echo $? >"$own.status"' "$scratch"

passed=0
failed=0
for program in "$@"; do
    own=$scratch/$(echo "$program" | tr / _)
    status=$(cat "$own.status")
    # Check's summary reads "90%: Checks: 10, Failures: 1, Errors: 0".
    awk -F '[ ,]+' '/%: Checks: / { all += $3; bad += $5 + $7 } END { print all - bad, bad + 0 }' \
        "$own.log" >"$scratch/counts"
    read -r good bad <"$scratch/counts"
    if [ "$status" -ne 0 ]; then
        cat "$own.log"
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
