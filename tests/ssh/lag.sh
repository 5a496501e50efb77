#!/bin/sh
# Runs lag_bench through a real ssh and sshd, which must both be OpenSSH 9.5 or later.
#
# Usage: lag.sh BUILD
set -eu
build=$(cd "$1" && pwd)
koma=$build/koma
# shellcheck source=tests/ssh/server.sh
. "$(dirname "$0")/server.sh"

ssh -G -F /dev/null -o ObscureKeystrokeTiming=no game >/dev/null 2>>ssh.log ||
    fail "this ssh is older than 9.5"
# The benchmark chooses the commands, so the key has none.
cp first.pub "$home/.ssh/authorized_keys"
cp "$koma" "$home"
start_server "$(from_manual sshd_config 2)"
"$build/tests/bench/lag_bench" "$port"
