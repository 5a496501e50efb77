#!/bin/sh
# Prints a compilation database. The arguments are the command, and standard input names the files.
set -eu

json() {
    printf '%s\n' "$@" | sed 's/[\\"]/\\&/g; s/.*/"&"/' | paste -s -d , -
}

directory=$(json "$PWD")
command=$(json "$@")
separator='['
while read -r file; do
    printf '%s\n{"directory":%s,"file":"%s","arguments":[%s,"-c","%s"]}' \
        "$separator" "$directory" "$file" "$command" "$file"
    separator=,
done
printf '\n]\n'
