# shellcheck shell=sh
# Sourced by the scripts here: a real sshd on a free loopback port, set up as docs/hosting.md says.
# The account and the keys exist only in a temporary folder, which becomes the current one. sshd
# reads its accounts from there through nss_wrapper, so the machine's own are left alone.
#
# The caller sets `koma` to the program's full path. SSHD names the server, if it is not the system's.

PATH=$PATH:/usr/sbin:/usr/local/sbin
manual=$(cd "$(dirname "$0")/../.." && pwd)/docs/hosting.md
sshd=${SSHD:-$(command -v sshd || true)}
if [ ! -x "$sshd" ]; then
    echo "This needs OpenSSH's server: install it, or set SSHD to the path of sshd" >&2
    exit 2
fi

# sshd and the game run as the current user, or as `nobody` in place of root, whose sshd would
# write to the machine's login records.
uid=$(id -u) gid=$(id -g) unprivileged=''
if [ "$uid" = 0 ]; then
    uid=65534 gid=65534
    unprivileged="setpriv --reuid $uid --regid $gid --clear-groups"
fi

work=$(mktemp -d)
home=$work/home/koma
server='' client='' agent=''
clean_up() {
    for pid in $client $agent $server; do kill "$pid" 2>/dev/null || true; done
    rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 1' HUP INT PIPE TERM
cd "$work" || exit

fail() {
    echo "FAILED: $*" >&2
    tail -n 20 sshd.log ssh.log >&2
    exit 1
}

wait_until() {
    tries=0
    until "$@"; do
        [ $((tries += 1)) -lt 600 ] || fail "timed out: $*"
        sleep 0.05
    done
}

# from_manual LANGUAGE N: the manual's Nth block in that language, with the game's path changed.
from_manual() {
    awk -v fence="\`\`\`$1" -v wanted="$2" \
        '/^```/ { inside = $0 == fence && ++seen == wanted; next } inside' "$manual" |
        sed "s|/usr/local/bin/koma|$work/game|"
}

# Runs the manual's useradd on the files in ./etc. The account has sshd's own ids, so that
# logging in needs no privilege.
make_account() {
    mkdir etc home
    echo "koma:x:$gid:" >etc/group
    touch etc/passwd etc/shadow
    options=$(from_manual sh 1 | sed -n 's/^sudo useradd //p')
    eval "useradd --prefix \"\$work\" --uid $uid --gid $gid --no-log-init $options" \
        2>>sshd.log || fail "the manual's useradd failed"
    sed -i "s|:/home/koma:|:$home:|" etc/passwd
    mkdir -p "$home/.ssh"
}

# Stands in for the installed game, and notes the environment that sshd gave it. Its rooms are
# kept apart from the real account's.
make_game() {
    cp "${koma:?}" program
    cat >game <<-END
		#!/bin/sh
		env >"$work/environment"
		export XDG_RUNTIME_DIR="$work"
		exec "$work/program" "\$@"
	END
    chmod +x game
}

server_has_answered() {
    grep -q -e 'Server listening' -e 'Cannot bind' sshd.log
}

# start_server TEXT: starts sshd with that text at the end of its configuration, and writes an
# ssh_config in which it is the host `game`. PAM is off, which is sshd's default. X11 forwarding is
# on, as Debian and Fedora have it.
start_server() {
    port=$((20000 + $$ % 10000))
    while :; do
        port=$((port + 1))
        cat >server.conf <<-END
			ListenAddress 127.0.0.1:$port
			HostKey $work/host
			PidFile none
			StrictModes no
			Subsystem sftp internal-sftp
			X11Forwarding yes
			XAuthLocation $work/xauth
			$1
		END
        : >sshd.log
        $unprivileged env LD_PRELOAD=libnss_wrapper.so NSS_WRAPPER_PASSWD="$work/etc/passwd" \
            NSS_WRAPPER_GROUP="$work/etc/group" NSS_WRAPPER_SHADOW="$work/etc/shadow" \
            "$sshd" -D -f "$work/server.conf" -E "$work/sshd.log" &
        server=$!
        wait_until server_has_answered
        grep -q 'Cannot bind' sshd.log || break
    done
    cat >ssh_config <<-END
		Host game
		HostName 127.0.0.1
		Port $port
		User koma
		UserKnownHostsFile $work/known_hosts
		HostKeyAlias game
		IdentitiesOnly yes
		IdentityAgent none
		XAuthLocation none
		BatchMode yes
		EscapeChar none
	END
}

stop_server() {
    kill "$server"
    wait "$server" || true
    server=''
}

: >sshd.log
: >ssh.log
for key in host first second third; do
    ssh-keygen -q -t ed25519 -N '' -C '' -f "$key"
done
echo "game $(cat host.pub)" >known_hosts
# sshd forwards X11 only if it finds an xauth.
printf '#!/bin/sh\ncat >/dev/null\n' >xauth
chmod +x xauth
make_account
make_game
# An sshd that was unpacked in root's home cannot be reached by another user.
if ! $unprivileged sh -c 'test -x "$0"' "$sshd"; then
    cp "$sshd" sshd
    sshd=$work/sshd
fi
chown -R "$uid:$gid" "$work"
