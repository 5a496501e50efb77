#!/bin/sh
# Finds, names and installs the system packages that are missing. None of them is a service.
#   packages.sh missing GROUP...   prints a sentence if any is missing
#   packages.sh install GROUP...
set -eu

# A dash stands where a system needs no package, or has none.
packages() {
    cat <<'TABLE'
group      probe   of                    apt-get               dnf                pacman      brew
make       program make                  make                  make               make        -
build      header  stdio.h               gcc,libc6-dev         gcc                gcc         -
build      program pkg-config            pkg-config            pkgconf-pkg-config pkgconf     pkgconf
build      module  ncursesw              libncurses-dev        ncurses-devel      ncurses     ncurses
build      module  libxxhash             libxxhash-dev         xxhash-devel       xxhash      xxhash
build      module  libutf8proc           libutf8proc-dev       utf8proc-devel     libutf8proc utf8proc
test       module  check                 check                 check-devel        check       check
test       module  vterm                 libvterm-dev          libvterm-devel     libvterm    libvterm
test       term    putty-256color        ncurses-term          ncurses-term       ncurses     ncurses
bench      header  chipmunk/chipmunk.h   libchipmunk-dev       chipmunk-devel     chipmunk    chipmunk-physics
bench      program lua5.4                lua5.4                -                  lua54       lua@5.4
clang      fuzzer  clang                 clang,libclang-rt-dev clang,compiler-rt  clang       llvm
latest     named   LATEST_CLANG          clang-22              clang              clang       llvm
format     program clang-format          clang-format          clang-tools-extra  clang       clang-format
tidy       program clang-tidy            clang-tidy            clang-tools-extra  clang       llvm
shellcheck program shellcheck            shellcheck            ShellCheck         shellcheck  shellcheck
install    program c++                   g++                   gcc-c++            gcc         -
install    program git                   git                   git                git         git
install    program vim                   vim                   vim-enhanced       vim         vim
install    program zsh                   zsh                   zsh                zsh         zsh
install    program fish                  fish                  fish               fish        fish
install    program script                bsdutils              util-linux-script  util-linux  -
cross      fuzzer  clang                 clang,libclang-rt-dev -                  -           -
cross      program i686-linux-gnu-gcc    gcc-i686-linux-gnu    -                  -           -
cross      cc      i686-linux-gnu-gcc    libc6-dev-i386-cross  -                  -           -
cross      program aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu -                  -           -
cross      cc      aarch64-linux-gnu-gcc libc6-dev-arm64-cross -                  -           -
cross      program s390x-linux-gnu-gcc   gcc-s390x-linux-gnu   -                  -           -
cross      cc      s390x-linux-gnu-gcc   libc6-dev-s390x-cross -                  -           -
cross      program qemu-s390x            qemu-user             qemu-user          qemu-user   -
mutate     python  dataclasses           python3               python3            python      python
demo       python  PIL                   python3-pil           python3-pillow     python-pillow -
demo       python  pyte                  python3-pyte          python3-pyte       python-pyte -
demo       font    DejaVuSansMono.ttf    fonts-dejavu-core     dejavu-sans-mono-fonts ttf-dejavu -
ssh        program ssh                   openssh-client        openssh-clients    openssh     -
ssh        program useradd               passwd                shadow-utils       shadow      -
ssh        program setpriv               util-linux            util-linux         util-linux  -
ssh        module  nss_wrapper           libnss-wrapper        nss_wrapper        nss_wrapper -
TABLE
}

has_header() {
    # shellcheck disable=SC2086 # the compiler may come with options
    echo "#include <$2>" | $1 -E -x c -
}

is_present() {
    case $1 in
    program) PATH=$PATH:/usr/sbin command -v "$2" ;;
    named) command -v "$(printenv "$2")" ;;
    module) ${PKG_CONFIG:-pkg-config} --exists "$2" ;;
    header) has_header "${CC:-cc}" "$2" ;;
    cc) has_header "$2" stdio.h ;;
    python) "${PYTHON:-python3}" -c "import $2" ;;
    font) find /usr/share/fonts "$HOME/Library/Fonts" -name "$2" | grep -q . ;;
    term) tput -T "$2" longname ;;
    fuzzer) ls "$("$2" -print-resource-dir)"/lib/*/libclang_rt.fuzzer* ;;
    esac >/dev/null 2>&1 </dev/null
}

# Debian's names serve where no manager is known.
manager=apt-get
column=4
for candidate in brew:7 pacman:6 dnf:5 apt-get:4; do
    if is_present program "${candidate%:*}"; then
        manager=${candidate%:*}
        column=${candidate#*:}
    fi
done

missing() {
    packages |
        awk -v groups=" $* " -v column="$column" 'index(groups, " " $1 " ") { print $2, $3, $column }' |
        while read -r probe subject names; do
            [ "$names" != - ] || names=$subject
            is_present "$probe" "$subject" || echo "$names"
        done | tr , '\n' | sort -u | paste -s -d ' ' -
}

as_root() {
    echo "$*"
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install() {
    case $manager in
    apt-get)
        # One dead source must not stop what the others can supply.
        as_root apt-get update -q || true
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -q -y --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"
        ;;
    dnf) as_root dnf install -y "$@" ;;
    pacman) as_root pacman -S --needed --noconfirm "$@" ;;
    brew) brew install "$@" ;;
    esac
}

action=$1
shift
names=$(missing "$@")
[ -n "$names" ] || exit 0

if [ "$action" = missing ]; then
    echo "These packages are missing: $names. Add the goal 'deps' to install them, as in 'make deps play'"
elif is_present program "$manager"; then
    # shellcheck disable=SC2086 # one argument for each package
    install $names
else
    echo "Install your system's equivalents of these Debian packages: $names" >&2
    exit 1
fi
