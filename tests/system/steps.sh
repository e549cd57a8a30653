# shellcheck shell=bash
# What the checks in tests/system/run's containers share.
set -Eeuo pipefail
export HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive
cd /root
trap '((BASH_SUBSHELL > 0)) || tell_failure "$LINENO"' ERR

tell_failure() {
    echo "FAILED at line $1 of ${BASH_SOURCE[1]}"
    journalctl -u 'hulldown*' -n 30 --no-pager
}

wait_for() {
    timeout 60 bash -c "until $1; do sleep 0.2; done" >/dev/null 2>&1 ||
        { echo "Never happened: $1" && return 1; }
}

# Runs the commands in a page of ./docs, or in a sed range of it.
follow() {
    local line
    while IFS= read -r -u 3 line; do
        echo "\$ $line"
        eval "$line" >/root/output
        head -n 6 /root/output
    done 3< <(sed -n "${2:-1,\$} s/^    //p" "docs/$1.md")
}

# site_shows PATH TEXT [PORT]
site_shows() {
    wait_for "curl -fs 127.0.0.1:${3:-8080}$1 | grep '$2'"
}

# terminal NAME COMMAND
terminal() {
    tmux new -d -x 100 -y 30 -s "$1" "$2"
}

# terminal_shows NAME TEXT [KEY]: presses the key first.
terminal_shows() {
    (($# == 2)) || tmux send-keys -t "$1" "$3"
    wait_for "tmux capture-pane -p -t $1 | grep '$2'" || { tmux capture-pane -p -t "$1" && return 1; }
}

# All that must outlast the loss of a disk, as text.
shard_state() {
    local command
    for command in 'stats alice' 'stats bob' war rosters bans reports 'report 1' 'matches 20'; do
        # shellcheck disable=SC2086 # its words
        shardctl --json $command
    done
    shardctl --json rooms | jq -c 'map(select(.standing) | {name, region, starts})'
    (cd /var/lib/hulldown/shard && sha256sum ./*.key replays/*)
}
