# shellcheck shell=bash
# Runs the programs of any version, from outside, on loopback. A VERSION below is the folder that
# holds bin/ and share/. Everything lives in $work, and is gone when the script ends.
set -euo pipefail
shopt -s inherit_errexit
work=$(mktemp -d)
export HOME=$work/home XDG_CONFIG_HOME=$work/home/config XDG_DATA_HOME=$work/home/data \
    XDG_CACHE_HOME=$work/home/cache
mkdir "$HOME"
# shellcheck source=tests/support/terminal.sh
source tests/support/terminal.sh

# By the name that the caller gives each server.
declare -A address pid metrics

clean_up() {
    local status=$?
    ((status == 0)) || tail -n 15 "$work"/*.log >&2 || true
    terminal_close_all
    jobs -rp | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$work"
    exit "$status"
}
trap clean_up EXIT
trap 'echo "FAILED: ${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND" >&2' ERR
set -o errtrace

logged_or_ended() {
    grep -q "$2" "$work/$1.log" || ! kill -0 "${pid[$1]}"
}

# start NAME COMMAND...: in the background, writing to $work/NAME.log.
start() {
    : >"$work/$1.log"
    "${@:2}" >>"$work/$1.log" 2>&1 </dev/null &
    pid[$1]=$!
}

# await_log NAME TEXT: fails at once if the program ends without having written it.
await_log() {
    await logged_or_ended "$1" "$2"
    grep -q "$2" "$work/$1.log" || fail "$1 ended without saying: $2"
}

stop() {
    kill -INT "${pid[$1]}"
    wait "${pid[$1]}"
}

# start_shard VERSION NAME [FLAG]...: its data folder is $work/NAME.
start_shard() {
    start "$2" "$1/bin/shardd" --data "$work/$2" --listen 127.0.0.1:0 \
        --set metrics_listen=127.0.0.1:0 "${@:3}"
    await_log "$2" 'listening on UDP'
    address[$2]=$(grep -m1 -oP 'listening on UDP \K[^,]+' "$work/$2.log")
    # shellcheck disable=SC2034 # for callers
    metrics[$2]=$(grep -m1 -oP 'http://\S+/metrics' "$work/$2.log")
}

# Endless short rounds, so that results come soon however slow the machine is.
# shellcheck disable=SC2034 # for callers
short_rounds=(--set freeze_time=0 --set quick_wait=0 --set rounds=0 --set time_per_round=5
    --set max_per_address=0)

# start_gateway VERSION SHARD: its name is gateway, and its data folder $work/gateway.
start_gateway() {
    start gateway "$1/bin/hulldown-sshd" --listen 127.0.0.1:0 --server "${address[$2]}" \
        --data "$work/gateway" --gateway-key "$work/$2/gateway.key"
    await_log gateway 'listening on TCP'
    address[gateway]=$(grep -m1 -oP 'listening on TCP \K[^,]+' "$work/gateway.log")

    [[ -e $work/ssh_key ]] || ssh-keygen -q -t ed25519 -N '' -C 'test key' -f "$work/ssh_key"
    ssh=(ssh -F /dev/null -p "${address[gateway]#*:}" -i "$work/ssh_key" -o IdentitiesOnly=yes
        -o IdentityAgent=none -o LogLevel=ERROR -o HostKeyAlias=gateway
        -o StrictHostKeyChecking=accept-new -o "UserKnownHostsFile=$work/known_hosts")
}

# ssh_as NAME [WORD]...
ssh_as() {
    "${ssh[@]}" -n "$1@127.0.0.1" "${@:2}"
}

# Redis can't pick a free port, so this tries a few. It sets address[redis] to a URL.
start_redis() {
    local port
    for port in $(shuf -n 10 -i 20000-29999); do
        start redis redis-server --bind 127.0.0.1 --port "$port" --save '' --dir "$work"
        await logged_or_ended redis 'Ready to accept'
        if grep -q 'Ready to accept' "$work/redis.log"; then
            address[redis]=redis://127.0.0.1:$port
            return
        fi
    done
    fail "Redis didn't start"
}

# ctl VERSION SHARD WORD...
ctl() {
    "$1/bin/shardctl" --data "$work/$2" "${@:3}"
}

# answers VERSION SHARD JQ-CONDITION WORD...: whether shardctl's JSON meets the condition.
answers() {
    local answer
    answer=$(ctl "$1" "$2" --json "${@:4}") || return 1
    jq -e "$3" <<<"$answer" >/dev/null
}

# Lines of "path type" for every value in the JSON on standard input, with lists' indices left out.
json_shape() {
    jq -r 'paths(type != "null") as $path
        | "\($path | map(if type == "number" then "[]" else . end) | join(".")) \(getpath($path) | type)"' |
        sort -u
}

# expect_kept WHAT OLD-FILE NEW-FILE: the new one must have every line of the old one.
expect_kept() {
    local lost
    [[ -s $2 ]] || fail "found no $1 in the release"
    lost=$(comm -23 <(sort -u "$2") <(sort -u "$3"))
    [[ -z $lost ]] || fail "released $1 changed or went:"$'\n'"$lost"
}

# verify_replays VERSION SHARD
verify_replays() {
    local replay
    for replay in "$work/$2"/replays/*.replay; do
        "$1/bin/hulldown" --replay "$replay" --verify
    done
}
