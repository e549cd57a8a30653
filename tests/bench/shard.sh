# shellcheck shell=bash
# What the benchmarks share: a shard on loopback, load on it, and readings of both.
bin=${HULLDOWN_BIN:-$PWD/build/release/bin}
work=$(mktemp -d)
export XDG_DATA_HOME=$work/home
trap 'jobs -rp | xargs -r kill 2>/dev/null; wait; rm -rf "$work"' EXIT

build() {
    ops/packages build test bench
    cmake --preset release --log-level=WARNING >/dev/null
    cmake --build --preset release --target shardd shardctl hulldown hulldown-load floor query_flood -- --quiet
}

# await COMMAND...: runs it until it succeeds, for two minutes at most.
await() {
    local deadline=$((SECONDS + 120))
    until "$@" 2>/dev/null; do
        ((SECONDS < deadline)) || { echo "Never happened: $*" >&2 && exit 1; }
        sleep 0.2
    done
}

# start_shard [FLAG]...: sets $shard, $address and $metrics.
# shellcheck disable=SC2120 # only some callers have flags
start_shard() {
    rm -rf "$work/shard"
    resume_shard "$@"
}

# The same, with the data that the last one left.
# shellcheck disable=SC2120
resume_shard() {
    rm -f "$work/log"
    "$bin/shardd" --data "$work/shard" --listen 127.0.0.1:0 --set max_per_address=0 \
        --set max_players=20000 --set metrics_listen=127.0.0.1:0 "$@" 2>"$work/log" &
    shard=$!
    await grep -q 'is listening' "$work/log"
    address=$(sed -n 's/.*listening on UDP \([^,]*\),.*/\1/p' "$work/log")
    metrics=$(sed -n 's/.*metrics are at \([^ ]*metrics\).*/\1/p' "$work/log")
}

stop_shard() {
    kill "$shard"
    wait "$shard"
}

ctl() {
    "$bin/shardctl" --data "$work/shard" "$@"
}

status_is() {
    ctl --json status | jq -e "$1" >/dev/null
}

# start_load NAME [FLAG]...: sets $load. Its figures go to $work/NAME.
start_load() {
    # Huge pages make the generator cheaper, which leaves more of the machine to what is measured.
    GLIBC_TUNABLES=glibc.malloc.hugetlb=1 "$bin/hulldown-load" "$address" --json --prefix "$1" "${@:2}" >"$work/$1" &
    load=$!
}

# Ends the load as its own time limit would, and fails if it dropped anyone.
stop_load() {
    kill -INT "$load"
    wait "$load"
}

# The shard's counters, by the kernel and by its own metrics, as one JSON object.
read_shard() {
    local descriptors=(/proc/"$shard"/fd/*)
    {
        echo "at $EPOCHREALTIME"
        awk -v hertz="$(getconf CLK_TCK)" '{print "cpu_s", ($14 + $15) / hertz}' "/proc/$shard/stat"
        awk '/^VmRSS/ {print "rss_kib", $2} /^Threads/ {print "threads", $2}' "/proc/$shard/status"
        echo "descriptors ${#descriptors[@]}"
        curl -s --noproxy '*' "$metrics" | sed -n 's/^hulldown_//p'
    } | jq -Rn '[inputs | split(" ") | {(.[0]): (.[1] | tonumber)}] | add'
}

# watch_shard COMMAND...: what the shard did while that ran, as one JSON object.
watch_shard() {
    read_shard >"$work/before"
    "$@"
    read_shard | jq -c --slurpfile before "$work/before" '
        def gain(key): .[key] - $before[0][key];
        gain("at") as $seconds | ([gain("tick_lateness_seconds_count"), 1] | max) as $ticks | {
            cores: (gain("cpu_s") / $seconds), rss_kib, threads, descriptors,
            late_over_10_ms_share:
                ((gain("tick_lateness_seconds_count") - gain("tick_lateness_seconds_bucket{le=\"0.01\"}")) / $ticks),
            datagrams_in_s: (gain("datagrams_total{direction=\"in\"}") / $seconds),
            datagrams_out_s: (gain("datagrams_total{direction=\"out\"}") / $seconds),
            bytes_out_s: (gain("traffic_bytes_total{direction=\"out\"}") / $seconds)
        }'
}

# measure_rooms ROOMS SECONDS: a fresh shard under that load, after six seconds of play.
measure_rooms() {
    start_shard
    read_shard >"$work/empty"
    start_load play --rooms "$1" --seconds 3600
    await status_is ".matches_running == $1"
    sleep 6
    watch_shard sleep "$2" >"$work/watched"
    stop_load
    stop_shard
    jq -sc --argjson rooms "$1" '.[0].rss_kib as $empty | .[1] + .[2] | . + {
        us_per_player_tick: (.cores * 1e6 / (.players * 30)),
        kib_per_room: ((.rss_kib - $empty) / $rooms)
    }' "$work/empty" "$work/watched" "$work/play"
}

# 32 files of just under 256 KiB, filled up with comments that don't compress away.
make_large_assets() {
    local file count each
    each=$((((8 << 20) - $(du -sb assets/expansion | cut -f1)) / 32))
    cp -r assets "$work/assets"
    for ((count = $(find assets -type f ! -path '*/expansion/*' | wc -l); count < 32; count++)); do
        sed "s/^name = .*/name = Copy $count/" assets/maps/crossroads.txt >"$work/assets/maps/copy-$count.txt"
    done
    find "$work/assets" -type f ! -path '*/expansion/*' | while read -r file; do
        count=$(((each - $(wc -c <"$file")) / 1003))
        head -c $((count * 750)) /dev/urandom | base64 -w 1000 | sed 's/^/; /' >>"$file"
    done
}

# With the shard on one core and the load on another, neither can make the other late.
# PIN=no leaves them to the kernel.
pin() {
    [[ ${PIN:-yes} == no ]] || taskset -apc "$1" "$2" >/dev/null
}
