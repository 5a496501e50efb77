#!/bin/sh
# Plays through a real sshd, with the account and the configurations of docs/hosting.md.
#
# Usage: run.sh KOMA
set -eu
koma=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
# shellcheck source=tests/ssh/server.sh
. "$(dirname "$0")/server.sh"
guests=$home/.ssh/authorized_keys
players=$home/.local/state/koma/players

# Each frame ends in a status request, and one more goes before the first.
first_frame_is_shown() {
    [ "$(grep -a -o '\[5n' screen | wc -l)" -ge 2 ]
}

# connect KEY [ARGUMENT...]: what is written to descriptor 3 is typed, and `screen` gets the output.
connect() {
    key=$1
    shift
    rm -f keyboard
    mkfifo keyboard
    : >screen
    TERM=xterm-256color ssh -F ssh_config -i "$key" -tt game "$@" <keyboard >screen 2>>ssh.log &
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
    grep -q -r -s "^[0-9]* $2" "$players/$1"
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
    "$koma" replay "$players/$1"/*.replay >/dev/null || fail "a game of $1 does not verify"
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

# expect_forwarded NAMES CONFIGURATION: a guest offers an agent and a display, and the game must be
# given just the variables named. Nothing connects to either, and the display does not exist.
expect_forwarded() {
    start_server "$2"
    rm -f environment
    DISPLAY=$work/display:0 connect first -A -o "IdentityAgent=$work/agent" -Y
    quit
    stop_server
    given=$(grep -o -E '^(DISPLAY|SSH_AUTH_SOCK)=' environment | tr -d = | sort | paste -s -d ' ' -)
    [ "$given" = "$1" ] || fail "the game was given '$given' and not '$1', under: $2"
}

cp first.pub "$guests"
start_server "$(from_manual sshd_config 1)"
gets_only_the_game first
[ ! -e "$home/.local" ] || fail "a guest with no name stored something"
echo "ok: a guest gets the game, no shell, files or forwarding, and stores nothing"

# This shows that the server does look at the password, as one without PAM does.
cp etc/shadow unlocked
sed 's/^koma:/&!/' unlocked >etc/shadow
! ssh -F ssh_config -i first game </dev/null 2>>ssh.log || fail "a locked account was let in"
wait_until grep -q 'account is locked' sshd.log
stop_server
cp unlocked etc/shadow
grep -q '^koma:\*:' etc/shadow || fail "the account can have a password"
echo "ok: without PAM, the manual's account is let in and a locked one is not"

ssh-agent -D -a "$work/agent" >/dev/null 2>>ssh.log &
agent=$!
wait_until test -S agent
echo "command=\"$work/game play --guest\" $(cat first.pub)" >"$guests"
expect_forwarded 'DISPLAY SSH_AUTH_SOCK' 'Match User koma'
for block in 1 2 3; do
    expect_forwarded '' "$(from_manual sshd_config $block)"
    # Before OpenSSH 10.0 this line stops neither. Leaving it out makes any server act so.
    expect_forwarded '' "$(from_manual sshd_config $block | grep -v DisableForwarding)"
done
echo "ok: no configuration forwards an agent or X11"

for name in first second; do
    from_manual authorized_keys 1 | sed "s|NAME|$name|; s|KEY|$(cat $name.pub)|"
done >"$guests"
start_server "$(from_manual sshd_config 2)"
gets_only_the_game first
echo "ok: a guest with a name gets only the game too"

from_manual ssh_config 1 | sed 's/HOST/127.0.0.1/' >>ssh_config
ssh -F ssh_config -G game >settings 2>>ssh.log || fail "ssh cannot read the manual's lines"
# A client from before 9.5 has no such setting to list.
! grep -E '^obscurekeystroketiming (yes|[1-9])' settings || fail "ssh still sends dummy packets"
echo "ok: the manual's lines for a slow link leave ssh no dummy packets to send"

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

lobby=$home/.local/state/koma/rooms/lobby

lobby_has() {
    $unprivileged ./game rooms | grep -q "^lobby: .* $1"
}

lobby_has_recorded() {
    tail -n "+$lines_before" "$lobby"/*.replay | grep -q "^[0-9]* $1"
}

lobby_has_ended() {
    [ -z "$(ls koma)" ]
}

# enter KEY: as connect, but any number can be in at once. Each types what is written to KEY.keys.
enter() {
    rm -f "$1.keys" "$1.screen"
    mkfifo "$1.keys"
    : >"$1.screen"
    TERM=xterm-256color ssh -F ssh_config -i "$1" -tt game <>"$1.keys" >"$1.screen" 2>>ssh.log &
    entered=$!
    client="$client $entered"
    wait_until grep -a -q '\[5n' "$1.screen"
}

leave() {
    printf '\003' >"$1.keys"
    wait "$2" || fail "the game of $1 ended with status $?"
}

wait_until lobby_has_ended
rm -r "$lobby"
lines_before=1
cat first.pub second.pub third.pub >"$guests"
start_server "$(from_manual sshd_config 3)"
enter first && one=$entered
enter second && two=$entered
enter third && three=$entered
wait_until lobby_has '3/16 playing'
printf ' ' >first.keys
wait_until lobby_has_recorded -action
for key in first second third; do printf '\033[C' >$key.keys; done
for seat in '' '@2 ' '@3 '; do wait_until lobby_has_recorded "$seat+right"; done
leave first "$one"
wait_until lobby_has '2/16 playing'
printf '\033[D' >third.keys
wait_until lobby_has_recorded '@3 +left'
leave second "$two"
leave third "$three"
client=''
wait_until lobby_has_ended
"$koma" replay "$lobby"/*.replay >/dev/null || fail "the room's game does not verify"
stop_server
echo "ok: three guests share a room, which outlives the first and ends with the last"

for name in first second; do
    from_manual authorized_keys 1 | sed "s|NAME|$name arena --room lobby|; s|KEY|$(cat $name.pub)|"
done >"$guests"
start_server "$(from_manual sshd_config 2)"
enter first && one=$entered
enter second && two=$entered
wait_until lobby_has '(first, second)'
lines_before=$(wc -l <"$(ls "$lobby"/*.replay)")
kill -STOP "$two"
enter second && three=$entered
kill -KILL "$two"
wait_until lobby_has '2/16 playing (first, second)'
printf '\033[D' >second.keys
wait_until lobby_has_recorded '@2 +left'
! lobby_has_recorded 'quit' || fail "a guest whose link dropped did not keep the character"
leave first "$one"
leave second "$three"
client=''
wait_until lobby_has_ended
stop_server
echo "ok: a named guest whose link has frozen comes back as the same character"
