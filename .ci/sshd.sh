#!/bin/sh
# Prints the path of an sshd. Installing Debian's package would start a service, so a machine that has
# none gets the package unpacked into build/openssh.
set -eu

PATH=$PATH:/usr/sbin
command -v sshd && exit

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

unpack() {
    rm -f ./*.deb
    as_root apt-get -qq update || true
    as_root apt-get -qq install -y --no-install-recommends -o DPkg::Lock::Timeout=300 libwrap0
    apt-get -qq -o "APT::Sandbox::User=$(id -un)" download openssh-server
    dpkg-deb -x openssh-server_*.deb .
}

mkdir -p build/openssh
cd build/openssh
[ -x usr/sbin/sshd ] || unpack >&2
echo "$PWD/usr/sbin/sshd"
