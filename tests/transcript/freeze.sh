#!/bin/sh
# Renews the digests of all transcripts. Read what diff.sh shows first.
set -eu
cd "$(dirname "$0")/../.."
programs=$(grep -l transcript_open tests/transcript/*_test.c | sed 's|^|build/|; s|\.c$||')
# shellcheck disable=SC2086 # a list of words
make -s $programs
for program in $programs; do
    TRANSCRIPT_FREEZE=1 "$program"
done
