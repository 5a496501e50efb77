#!/bin/sh
# Installs koma as a stranger would, from the source archive and from a clone, then deletes the
# source and uses what was installed. The clone is of the last commit.
set -eu
cd "$(dirname "$0")/../.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_STATE_HOME="$work/state" XDG_RUNTIME_DIR="$work"

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Usage: await COMMAND... Returns once that succeeds, or after a minute.
await() {
    tries=0
    until "$@" >/dev/null 2>&1 || [ $((tries += 1)) -gt 600 ]; do
        sleep 0.1
    done
}

# Sends Ctrl-C once a recording shows that a second has been played.
quit_once_playing() {
    await grep ' check ' "$1"
    printf '\003'
}

# Usage: on_terminal COMMAND
on_terminal() {
    TERM=xterm-256color script -qec "stty cols 80 rows 24; $1" /dev/null >>screen || fail "$1 failed"
}

# Usage: check_playing PROGRAM RECORDING
check_playing() {
    quit_once_playing "$2" | on_terminal "$1 play --record $2"
    "$1" replay "$2"
}

# Usage: check_room PROGRAM [MAP]
check_room() {
    quit_once_playing watched.replay | on_terminal "$1 play ${2:-} --room hall --no-save" &
    player=$!
    await sh -c "$1 rooms | grep '^hall: .* 1/'"
    quit_once_playing watched.replay | on_terminal "$1 watch --room hall --record watched.replay"
    wait $player
    "$1" replay watched.replay
    rm watched.replay
}

check_program() {
    check_playing koma game.replay
    check_room koma arena
    koma check "$prefix"/share/koma/maps/*.map >/dev/null
}

# Usage: build PROGRAM SOURCE MODULES [FLAG...]
build() {
    program=$1 source=$2 modules=$3
    shift 3
    # shellcheck disable=SC2046,SC2086 # these are several arguments
    cc -std=c11 -Wall -Wextra -Werror "$@" -o "$program" "$source" $(pkg-config --cflags --libs $modules)
}

# Prints the first block of C in a page of the manual.
program_in() {
    awk '/^```c$/ { inside = 1; next } inside && /^```/ { exit } inside' "$manual/$1.md"
}

# Usage: check_exports LIBRARY HEADER...
check_exports() {
    library=$1
    shift
    # A function's declaration starts a line, as no comment or macro does.
    grep -h '^[a-z]' "$@" | grep -v '^typedef' | grep -o 'koma_[a-z_]*(' | tr -d '(' | sort -u >declared
    nm -g --defined-only "$prefix/lib/lib$library.a" | awk 'NF == 3 { print $3 }' | sort | diff declared -
    nm -D --defined-only "$prefix/lib/lib$library.so" | awk '{ print $3 }' | sort | diff declared -
}

check_library() {
    program_in library >example.c
    build as-c example.c koma
    { (cd "$prefix/include" && printf '#include <%s>\n' *.h) && cat example.c; } >example.cc
    # shellcheck disable=SC2046 # pkg-config prints several arguments
    {
        c++ -std=c++20 -Wall -Werror -o as-c++ example.cc $(pkg-config --cflags --libs koma)
        cc -static -o as-static example.c $(pkg-config --static --cflags --libs koma)
    }
    ./as-static >expected
    ./as-c | cmp - expected
    ./as-c++ | cmp - expected

    for page in drawing replays; do
        program_in $page >$page.c
        build $page $page.c koma
    done
    # shellcheck disable=SC2046 # the names have no spaces
    check_exports koma $(find "$prefix/include" -name '*.h' ! -name koma_tui.h)
    check_exports koma-tui "$prefix/include/koma_tui.h"
}

check_game_in_c() {
    build grapple "$manual/examples/grapple.c" koma-tui
    check_playing ./grapple grapple.replay
    check_room ./grapple
    ./grapple replay "$checkout/tests/install/grapple.replay"
    ./grapple fuzz --runs 20 >/dev/null
    expect_failure 2 "game .?grapple" koma replay grapple.replay
}

# Usage: expect_failure STATUS TEXT COMMAND...
expect_failure() {
    wanted=$1 text=$2 status=0
    shift 2
    "$@" >output 2>&1 || status=$?
    [ $status = "$wanted" ] && grep -qE "$text" output || fail "$* gave status $status and: $(cat output)"
}

check_property_test() {
    build property "$manual/examples/property.c" 'koma check'
    ./property >/dev/null
    build faulty "$manual/examples/property.c" 'koma check' -DPLANT_FAULT
    expect_failure 1 'shrunk to input events: [1-4] ' ./faulty
    build skater "$manual/examples/property.c" koma-tui -DPLANT_FAULT -DWATCH
    expect_failure 1 'failed at tick' ./skater replay skater.replay
}

# Prints the anchors that a page's headings get.
anchors_in() {
    sed -n 's/^##* //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

check_links() {
    for page in "$manual"/*.md; do
        grep -o ']([^)]*)' "$page" | sed 's/^](//; s/)$//' | grep -v '^https:' |
            while IFS='#' read -r file anchor; do
                target=$manual/${file:-${page##*/}}
                [ -e "$target" ] && { [ -z "$anchor" ] || anchors_in "$target" | grep -qxe "$anchor"; } ||
                    fail "${page##*/} has a dead link to $file#$anchor"
            done
    done
}

# Usage: vim_sees FILE PATTERN. Prints the syntax group at the pattern's first match.
vim_sees() {
    vim -N -u NONE -i NONE -es --cmd "set runtimepath^=$prefix/share/vim/vimfiles" \
        --cmd 'filetype on' --cmd 'syntax on' -c "call cursor(1, 1) | call search('$2')" \
        -c 'call writefile([synIDattr(synID(line("."), col("."), 1), "name")], "group")' -c q "$1"
    cat group
}

check_vim() {
    [ "$(vim_sees "$prefix/share/koma/maps/village.map" '^ *\zssay')" = komaStatement ] ||
        fail "Vim does not colour a map"
    [ "$(vim_sees game.replay '^[0-9]* \zscheck')" = komaReplayEvent ] ||
        fail "Vim does not colour a replay"
}

# Usage: check_source FOLDER
check_source() (
    prefix=$1.prefix
    make -s -C "$1" install PREFIX="$prefix" >/dev/null

    make -s -C "$1" install PREFIX=/usr DESTDIR="$1.staged" >/dev/null
    grep -qx prefix=/usr "$1.staged/usr/lib/pkgconfig/koma.pc" || fail "DESTDIR leaks into koma.pc"
    make -s -C "$1" uninstall PREFIX=/usr DESTDIR="$1.staged" >/dev/null
    [ -z "$(find "$1.staged" ! -type d)" ] || fail "uninstall leaves files behind"

    rm -rf "$1"
    mkdir "$1.use"
    cd "$1.use"
    export PATH="$prefix/bin:$PATH" PKG_CONFIG_PATH="$prefix/lib/pkgconfig" LD_LIBRARY_PATH="$prefix/lib"
    manual=$prefix/share/doc/koma
    check_program
    check_library
    check_game_in_c
    check_property_test
    check_links
    check_vim
    sh "$checkout/tests/install/help.sh" "$prefix"
    echo "installing from the ${1##*/}: ok"
)

make -s dist BUILD="$work/dist" >/dev/null
mkdir "$work/archive"
tar -xzf "$work"/dist/koma-*.tar.gz -C "$work/archive" --strip-components=1
check_source "$work/archive"

if [ -e .git ]; then
    git clone -q "file://$checkout" "$work/clone"
    check_source "$work/clone"
fi
