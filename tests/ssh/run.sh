#!/bin/sh
# Plays through a real sshd, which runs the configurations of docs/hosting.md for the current user
# on a free loopback port, with throwaway keys. SSHD names the server, if it is not the system's.
#
# Usage: run.sh KOMA
set -eu
koma=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
manual=$(cd "$(dirname "$0")/../.." && pwd)/docs/hosting.md
sshd=${SSHD:-$(PATH=$PATH:/usr/sbin:/usr/local/sbin command -v sshd || true)}
if [ ! -x "$sshd" ]; then
    echo "test-ssh needs OpenSSH's server: install it, or set SSHD to the path of sshd" >&2
    exit 2
fi

work=$(mktemp -d)
user=$(id -un)
server='' client='' made_run_folder=''
clean_up() {
    for pid in $client $server; do kill "$pid" 2>/dev/null || true; done
    [ -z "$made_run_folder" ] || rmdir /run/sshd
    rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 1' HUP INT PIPE TERM
cd "$work"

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

# The Nth block of the manual that is marked as LANGUAGE, for this user and this koma.
from_manual() {
    awk -v fence="\`\`\`$1" -v wanted="$2" \
        '/^```/ { inside = $0 == fence && ++seen == wanted; next } inside' "$manual" |
        sed "s|User koma|User $user|; s|/usr/local/bin/koma|$koma|"
}

server_has_answered() {
    grep -q -e 'Server listening' -e 'Cannot bind' sshd.log
}

# Starts sshd with the manual's Nth block.
start_server() {
    port=$((20000 + $$ % 10000))
    while :; do
        port=$((port + 1))
        cat >server.conf <<-END
			ListenAddress 127.0.0.1:$port
			HostKey $work/host
			AuthorizedKeysFile $work/guests
			PidFile none
			StrictModes no
			SetEnv XDG_STATE_HOME=$work/state
			Subsystem sftp internal-sftp
			$(from_manual sshd_config "$1")
		END
        : >sshd.log
        "$sshd" -D -f "$work/server.conf" -E "$work/sshd.log" &
        server=$!
        wait_until server_has_answered
        grep -q 'Cannot bind' sshd.log || break
    done
    cat >ssh_config <<-END
		Host game
		HostName 127.0.0.1
		Port $port
		User $user
		UserKnownHostsFile $work/known_hosts
		HostKeyAlias game
		IdentitiesOnly yes
		IdentityAgent none
		BatchMode yes
		EscapeChar none
	END
}

stop_server() {
    kill "$server"
    wait "$server" || true
    server=''
}

# Each frame ends in a status request, and one more goes before the first.
first_frame_is_shown() {
    [ "$(grep -a -o '\[5n' screen | wc -l)" -ge 2 ]
}

# Connects with a key. What is written to descriptor 3 is typed, and `screen` gets the output.
connect() {
    rm -f keyboard
    mkfifo keyboard
    : >screen
    TERM=xterm-256color ssh -F ssh_config -i "$1" -tt game "${2-}" <keyboard >screen 2>>ssh.log &
    client=$!
    exec 3>keyboard
    wait_until first_frame_is_shown
}

quit() {
    printf '\003' >&3
    wait "$client" || fail "the game ended with status $?"
    client=''
    exec 3>&-
    grep -a -q '\[?1049l' screen || fail "the terminal was not restored"
}

has_recorded() {
    grep -q -r -s "^[0-9]* $2" "state/koma/players/$1"
}

# Leaves the title by key, walks by key, and then clicks.
play_as() {
    printf ' ' >&3
    wait_until has_recorded "$1" -action
    printf '\033[C' >&3
    wait_until has_recorded "$1" -right
    printf '\033[<0;10;8M\033[<0;10;8m' >&3
    wait_until has_recorded "$1" -pointer
}

verify_games_of() {
    "$koma" replay "state/koma/players/$1"/*.replay >/dev/null || fail "a game of $1 does not verify"
}

# Every forwarding is aimed at this sshd itself.
gets_only_the_game() {
    connect "$1" "touch $work/escaped"
    quit
    guest="-F ssh_config -i $1"
    # shellcheck disable=SC2029,SC2086
    {
        ! ssh $guest game "touch $work/escaped" || fail "a command ran with no terminal"
        ! scp $guest game:"$work/host.pub" escaped || fail "scp works"
        ! sftp $guest -b /dev/null game || fail "sftp works"
        ! ssh $guest -W "127.0.0.1:$port" game || fail "a port was forwarded"
        ssh $guest -o ExitOnForwardFailure=yes -R "127.0.0.1:0:127.0.0.1:$port" game 2>&1 |
            grep -q 'remote port forwarding failed' || fail "a remote port was forwarded"
    } </dev/null >/dev/null 2>>ssh.log
    [ ! -e escaped ] || fail "a guest reached a file"
}

# As root, sshd wants this empty folder, which a system service would have made.
if [ "$(id -u)" = 0 ] && [ -d /run ] && [ ! -d /run/sshd ]; then
    mkdir /run/sshd
    made_run_folder=yes
fi
for key in host first second; do
    ssh-keygen -q -t ed25519 -N '' -C '' -f "$key"
done
echo "game $(cat host.pub)" >known_hosts
: >ssh.log

cp first.pub guests
start_server 1
gets_only_the_game first
[ ! -e state ] || fail "a guest with no name stored something"
stop_server
echo "ok: a guest gets the game, no shell, files or forwarding, and stores nothing"

for name in first second; do
    from_manual authorized_keys 1 | sed "s|NAME|$name|; s|KEY|$(cat $name.pub)|"
done >guests
start_server 2
gets_only_the_game first
echo "ok: so does a guest with a name"

connect first
play_as first
quit
verify_games_of first
echo "ok: a game played by key and mouse verifies"

connect second
! grep -a -q Continue screen || fail "one guest is offered another's game"
play_as second
kill -KILL "$client"
client=''
wait_until has_recorded second end
verify_games_of second
echo "ok: a dropped link leaves a whole recording"

for name in first second; do
    connect $name
    offered=$(grep -a -o Continue screen | wc -l)
    [ "$offered" -eq 1 ] || fail "$name is offered $offered games, and has played one"
    quit
done
stop_server
echo "ok: each guest is offered only that guest's own game"
