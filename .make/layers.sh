#!/bin/sh
# Checks the structure that docs/architecture.md describes: a folder includes only those before it,
# tui/ sees only the installed headers and core/base/, no type name is defined twice, and the
# core does not call qsort.
set -eu

CORE='base map input compile load state collide move message script world save replay draw explore solve'
TUI='system files input screen save play watch room cli'

includes() {
    grep -rn --include='*.[ch]' -E '^#include "(core|tui|tests)/' core tui |
        awk -F '[:"]' -v core="$CORE" -v tui="$TUI" '
        function folder(path, parts) {
            return split(path, parts, "/") > 2 ? parts[1] "/" parts[2] : parts[1]
        }
        BEGIN {
            rank["core"] = ++ranks # the installed headers
            for (i = 1; i <= split(core, names, " "); i++) rank["core/" names[i]] = ++ranks
            for (i = 1; i <= split(tui, names, " "); i++) rank["tui/" names[i]] = ++ranks
            rank["tui"] = ++ranks
        }
        {
            from = folder($1)
            to = folder($4)
            if (!(from in rank) || !(to in rank))
                print $1 ":" $2 ": " $4 " is included from or in a folder that has no layer"
            else if (rank[to] > rank[from] && $4 != "tui/koma_tui.h")
                print $1 ":" $2 ": " from " may not include " to ", which is above it"
            else if (from ~ /^tui/ && to ~ /^core\// && to != "core/base")
                print $1 ":" $2 ": " $4 " is private to the core"
        }'
}

types() {
    grep -rnoE --include='*.[ch]' '(struct|enum|union) [a-z_]+ \{' core tui tests |
        awk -F '[: ]' '$4 in first { print $1 ":" $2 ": " $4 " is also defined at " first[$4] }
            { first[$4] = $1 ":" $2 }'
}

sorts() {
    grep -rnow --include='*.c' qsort core | sed 's/qsort$/ use sort_stably, which is the same everywhere/'
}

faults=$(includes; types; sorts)
[ -z "$faults" ] || { echo "$faults" >&2 && exit 1; }
