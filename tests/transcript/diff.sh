#!/bin/sh
# Shows how the transcripts of this tree differ from those of a commit, which is HEAD by default.
# Each difference is headed by its case. Both sets are left in build/transcripts.
set -eu
cd "$(dirname "$0")/../.."
out=$PWD/build/transcripts

# Writes the transcripts of the tree $1 to the folder $2.
write() (
    cd "$1"
    mkdir -p "$2"
    programs=$(grep -l transcript_open tests/transcript/*_test.c | sed 's|^|build/|; s|\.c$||')
    # shellcheck disable=SC2086 # a list of words
    make -s $programs
    for program in $programs; do
        TRANSCRIPT_TO=$2 "$program" >&2
    done
)

rm -rf "$out"
mkdir -p "$out/tree"
git archive "${1:-HEAD}" | tar -x -C "$out/tree"
write "$out/tree" "$out/before"
write . "$out/after"
diff -r -U1 -F '^>' "$out/before" "$out/after"
