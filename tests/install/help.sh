#!/bin/sh
# Holds the man page, and the completions in bash, zsh and fish, to what --help says.
# Usage: help.sh PREFIX, where koma is installed.
set -eu
share=$1/share
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH="$1/bin:$PATH" HOME="$work" XDG_RUNTIME_DIR="$work" LC_ALL=C
mkdir "$work/files"
cd "$work/files"
touch yard.map yard.replay yard.txt

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Joins the lines of its input, sorted and each once.
as_set() {
    sort -u | paste -sd ' ' -
}

commands() {
    koma --help | sed -n 's/^  \([a-z]*\) .*/\1/p'
}

options_of() {
    koma "$1" --help | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p'
}

# The options that have an entry in the command's section. --help has one entry for all commands.
man_options_of() {
    echo --help
    sed 's/\\-/-/g' "$share/man/man1/koma.1" | sed -n "/^\\.SS koma $1\\>/,/^\\.S[SH] /p" |
        sed -n '/^\.TP/{n;p;}' | grep -o -e '--[a-z-]*' || true
}

# Each of these prints what its shell offers at the end of a command line.
offers_bash() {
    bash -c '. "$0"; read -ra COMP_WORDS <<<"${1//=/ = }."; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        word=${COMP_WORDS[COMP_CWORD]%.}
        _koma koma "$word" "${COMP_WORDS[COMP_CWORD - 1]}"; printf "%s\n" "${COMPREPLY[@]}"' \
        "$share/bash-completion/completions/koma" "$1"
}

offers_zsh() {
    zsh -f "$here/offers.zsh" "$share/zsh/site-functions" "$1"
}

offers_fish() {
    # shellcheck disable=SC2016 # these are fish's variables
    fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
        "$share/fish/vendor_completions.d/koma.fish" "$1" | cut -f 1 | sed 's/^--[a-z]*=//'
}

# Usage: check_offers LINE WORDS
check_offers() {
    for shell in bash zsh fish; do
        offered=$("offers_$shell" "$1" | as_set)
        [ "$offered" = "$2" ] || fail "after '$1', $shell offers '$offered', and not '$2'"
    done
}

for command in $(commands); do
    options=$(options_of "$command" | as_set)
    documented=$(man_options_of "$command" | as_set)
    grep -q "^\\.SS koma $command\\>" "$share/man/man1/koma.1" || fail "the man page lacks koma $command"
    [ "$documented" = "$options" ] || fail "for $command, the man page has '$documented', and not '$options'"
    check_offers "koma $command --" "$options"
done

check_offers 'koma ' "$(commands | as_set)"
check_offers 'koma --vers' --version
check_offers 'koma --cont' --continue
check_offers 'koma --calm --stic' --sticky
for command in play check fuzz solve keys; do
    check_offers "koma $command vill" village
    check_offers "koma $command yar" yard.map
done
for command in replay watch export; do
    check_offers "koma $command yar" yard.replay
done
check_offers 'koma play --calm yar' yard.map
check_offers 'koma play --from yar' yard.replay
check_offers 'koma replay --map yar' yard.map
check_offers 'koma solve -o yar' 'yard.map yard.replay yard.txt'
check_offers 'koma replay --format ' 'tap text'
check_offers 'koma watch --colors ' '0 16 256 true'
check_offers 'koma watch --colors=tr' true
check_offers 'koma play --keys dv' dvorak
check_offers 'koma play --seed ' ''
check_offers 'koma rooms ' ''
