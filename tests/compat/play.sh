# shellcheck shell=bash
# Plays as a person would. tests/compat/run sets OLD and NEW to the two installed versions.
: "${OLD:?}" "${NEW:?}"
# shellcheck source=tests/support/programs.sh
source tests/support/programs.sh

# skip REASON: the check is not about this release.
skip() {
    echo "$1"
    exit 77
}

# has_fired VERSION SHARD PLAYER COMMAND...: the command presses the keys. The shot has gone the
# whole way once it is in the stats.
has_fired() {
    "${@:4}"
    answers "$1" "$2" 'any(.shots > 0)' weapons "$3"
}

press() {
    own_tmux send-keys -t "=$1:" "${@:2}"
}

lay_a_mine() {
    press "$1" 3
    sleep 0.2
    press "$1" Space
}

fire_the_gun() {
    press "$1" 6
    sleep 0.2
    press "$1" Space
}

# play_at_sea VERSION SHARD PLAYER: from the lobby of a room that they own.
play_at_sea() {
    terminal_step "$3" "Players 1/6"
    terminal_step "$3" "$3: ahoy" Enter ahoy Enter
    terminal_step "$3" "Heading" s
    await has_fired "$1" "$2" "$3" lay_a_mine "$3"
}

# play_on_land VERSION SHARD PLAYER: the same.
play_on_land() {
    terminal_step "$3" "Players 1/6"
    [[ $(terminal_screen "$3") != *Preset* ]] || press "$3" Down
    terminal_step "$3" "Crews" Down Right
    terminal_step "$3" "Choose your crew's vehicle" Tab Space
    terminal_step "$3" "open" 2
    terminal_step "$3" "Heading" s
    await has_fired "$1" "$2" "$3" fire_the_gun "$3"
}

# play_in_terminals CLIENT-VERSION SHARD-VERSION
play_in_terminals() {
    local client=("$1/bin/hulldown" "${address[shard]}")
    terminal_open sailor "${client[@]}" --name sailor --room harbour
    play_at_sea "$2" shard sailor
    terminal_open tanker "${client[@]}" --name tanker --room field
    play_on_land "$2" shard tanker

    terminal_open watcher "${client[@]}" --name watcher --watch harbour
    terminal_step watcher "sailor"

    terminal_open hasty "${client[@]}" --name hasty --quick
    terminal_step hasty "Round "
    await answers "$2" shard '.[0] | .mode == "standard" and .theatre == "sea"' history hasty
}

# play_in_a_window CLIENT-VERSION SHARD-VERSION
play_in_a_window() {
    start display Xvfb -displayfd 1 -nolisten tcp -screen 0 1440x900x24
    await_log display '^[0-9]\+$'
    DISPLAY=:$(grep -m1 '^[0-9]\+$' "$work/display.log")
    export DISPLAY SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software \
        SDL_FRAMEBUFFER_ACCELERATION=0

    start window "$1/bin/hulldown-gfx" "${address[shard]}" --name gwen --room porthole
    await answers "$2" shard 'any(.name == "porthole")' rooms
    await has_fired "$2" shard gwen xdotool mousemove 700 20 key s 3 sleep 0.2 key space
    kill "${pid[window]}"
}

# play_over_ssh SHARD-VERSION
play_over_ssh() {
    terminal_open remote "${ssh[@]}" -t remote@127.0.0.1 room burrow
    play_at_sea "$1" shard remote
    terminal_quit remote

    terminal_open remote-watcher "${ssh[@]}" -t onlooker@127.0.0.1 watch burrow
    terminal_open remote-hasty "${ssh[@]}" -t rushed@127.0.0.1 quick
    terminal_step remote-hasty "Round "
    ssh_as remote stats --json | jq -e '.rounds > 0'
}

# start_load VERSION SHARD NAME [FLAG]...: three players, NAME1 to NAME3, in one room.
start_load() {
    start "$3" "$1/bin/hulldown-load" "${address[$2]}" --prefix "$3" --rooms 1 --players 3 \
        --seconds 600 --json "${@:4}"
}

# await_round VERSION SHARD PLAYER: until one more of theirs has been saved.
await_round() {
    local rounds
    await answers "$1" "$2" . stats "$3"
    rounds=$(ctl "$1" "$2" --json stats "$3" | jq .rounds)
    await answers "$1" "$2" ".rounds > $rounds" stats "$3"
}

stop_load() {
    stop "$1"
    grep '^{' "$work/$1.log" | jq -e '.joined == .players and .dropped == 0 and .orders > 0'
}

# play_under_load LOAD-VERSION SHARD-VERSION
play_under_load() {
    local theatre
    for theatre in sea land; do
        start_load "$1" shard $theatre --theatre $theatre
    done
    for theatre in sea land; do
        await_round "$2" shard ${theatre}1
        stop_load $theatre
    done
}

# The data folder that the release wrote, afresh, as $work/shard.
copy_released_shard() {
    rm -rf "$work/shard"
    cp -r "tests/fixtures/${RELEASE:?}/shard" "$work/shard"
    chmod 600 "$work"/shard/*.key
}

expect_no_download() {
    [[ -z $(find "$HOME" -path '*/assets/*') ]] || fail "a client downloaded assets"
}
