#!/bin/sh
# Verifies the frozen recordings under gcc and clang at -O0 and -O3, and on i686, aarch64 and
# big-endian s390x through qemu. Name builds to run only those: cross.sh s390x clang-O3
#
# It needs Debian, with qemu-user, clang, gcc-{i686,aarch64,s390x}-linux-gnu and
# libc6-dev-{i386,arm64,s390x}-cross. The core's libraries for those machines are downloaded and
# unpacked into build/cross; nothing is installed.
set -eu
cd "$(dirname "$0")/../.."
out=$PWD/build/cross

# Unpacks the libraries for a Debian architecture, with package lists kept apart from the system's.
fetch() (
    root=$out/$1
    [ -d "$root/usr" ] && exit
    mkdir -p "$root/apt/lists/partial"
    cd "$root/apt"
    set -- -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o Acquire::Languages=none \
        -o "Dir::State::lists=$root/apt/lists" -o Dir::State::status=/dev/null \
        -o "Dir::Cache=$root/apt" -o "APT::Sandbox::User=$(id -un)"
    apt-get "$@" update
    apt-get "$@" download libxxhash-dev libutf8proc-dev
    for package in *.deb; do
        dpkg-deb -x "$package" unpacked
    done
    mv unpacked/usr "$root/usr"
    rm -r "$root/apt"
)

# Usage: compile NAME COMPILER FLAGS...
compile() {
    program=$out/verify-$1
    compiler=$2
    shift 2
    # shellcheck disable=SC2046 # the sources' names have no spaces
    "$compiler" -std=c11 -I. -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -Wall -Wextra -Wconversion \
        "$@" -o "$program" tests/frozen/verify.c $(find core -name '*.c') -lxxhash -lutf8proc
}

# Usage: foreign TRIPLET_CPU DEBIAN_ARCHITECTURE QEMU_CPU
foreign() {
    fetch "$2"
    compile "$1" "$1-linux-gnu-gcc" -O2 -static -I"$out/$2/usr/include" \
        -L"$(echo "$out/$2"/usr/lib/*-linux-gnu)"
    emulator=qemu-$3
}

[ $# -gt 0 ] || set -- gcc-O0 gcc-O3 clang-O0 clang-O3 i686 aarch64 s390x
mkdir -p "$out"
for build in "$@"; do
    emulator=
    case $build in
    gcc-O? | clang-O?) compile "$build" "${build%-O?}" "-${build#*-}" ;;
    i686) foreign i686 i386 i386 ;;
    aarch64) foreign aarch64 arm64 aarch64 ;;
    s390x) foreign s390x s390x s390x ;;
    *) echo "$0: unknown build $build" >&2 && exit 2 ;;
    esac
    printf '%-10s' "$build"
    $emulator "$program" tests/frozen/*.replay tests/frozen/*/*.replay
done
