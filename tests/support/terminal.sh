# shellcheck shell=bash
# Real terminals for scripts, in a tmux server of their own. The caller sets $work to a scratch folder.
: "${work:?}"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# eventually COMMAND...: whether it succeeds within $patience_s seconds.
eventually() {
    local deadline=$((SECONDS + ${patience_s:-90}))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || return 1
        sleep 0.2
    done
}

await() {
    eventually "$@" || fail "never happened: $*"
}

own_tmux() {
    tmux -u -f /dev/null -S "$work/tmux" "$@"
}

# terminal_open NAME COMMAND...: its last screen stays after the command has ended.
terminal_open() {
    own_tmux start-server \; set -g remain-on-exit on \; set -g escape-time 0 \; \
        new-session -d -s "$1" -x 100 -y 30 env LANG=C.UTF-8 "${@:2}"
}

terminal_screen() {
    own_tmux capture-pane -p -t "=$1:"
}

terminal_has_ended() {
    [[ $(own_tmux display-message -p -t "=$1:" '#{pane_dead}') == 1 ]]
}

# Leaves what it saw in $screen, since a second look might catch the next frame.
terminal_shows_or_has_ended() {
    screen=$(terminal_screen "$1")
    [[ $screen == *"$2"* ]] || terminal_has_ended "$1"
}

# terminal_step NAME TEXT [KEY]...: presses the keys, and waits until the screen shows the text.
terminal_step() {
    local screen
    (($# == 2)) || own_tmux send-keys -t "=$1:" "${@:3}"
    if ! eventually terminal_shows_or_has_ended "$1" "$2" || [[ $screen != *"$2"* ]]; then
        own_tmux capture-pane -p -S -30 -t "=$1:" >&2
        fail "the terminal '$1' never showed: $2"
    fi
}

terminal_quit() {
    own_tmux send-keys -t "=$1:" C-c
    await terminal_has_ended "$1"
}

terminal_close_all() {
    own_tmux kill-server 2>/dev/null || true
}
