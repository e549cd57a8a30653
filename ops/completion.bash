# shellcheck shell=bash
# Completion for every Hulldown program. The words come from the program's own --help.

_hulldown_words() {
    local program=$1 previous=$2 line=" ${COMP_WORDS[*]:1:COMP_CWORD-1} " help
    help=$("$program" --help 2>/dev/null)

    case ${program##*/}:$previous in
    shardd:--set) sed -n '/^Settings/,$ s/^  \([a-z_]*\) .*/\1=/p' <<<"$help" ;;
    shardctl:get | shardctl:set) sed '1,/^Keys:/d' <<<"$help" ;;
    shardctl:access) echo open invite ;;
    *:--mode) echo standard deathmatch ;;
    *:--playlist) echo hunt brawl tanks ;;
    hulldown*:--join | hulldown*:--code) ;;
    *:--theatre) echo sea land ;;
    *)
        grep -oE -- '--[a-z-]+' <<<"$help --help --version"
        if [[ $program == *shardctl && $line == *" top "* ]]; then
            echo rating wins frags deaths rounds matches seconds_played day week month year \
                hunt brawl tanks war season programs
        elif [[ $program == *shardctl && ($previous == activity || $previous == balance) ]]; then
            echo day week month year
        elif [[ $program == *shardctl && $line == *" admin "?* ]]; then
            echo on junior off
        elif [[ $program == *shardctl && $line == *" open_room "?*" "* ]]; then
            echo preset={classic,brawl,conquest,duel} bots={yes,no}
        elif [[ $program == *shardctl && $line == *" schedule "?*" "* ]]; then
            echo weekly off
        elif [[ $program == *shardctl ]]; then
            "$program" --csv help | sed '1d; s/,.*//'
            sed '1,/^Keys:/d' <<<"$help"
        fi
        ;;
    esac
}

_hulldown() {
    local current=$2 previous=$3
    case $previous in
    --data | --shard-data | --assets | --files) compopt -o dirnames ;;
    --config | --gateway-key | --replay | archive | restore | backup | load_cfg) compopt -o default ;;
    *)
        mapfile -t COMPREPLY < <(compgen -W "$(_hulldown_words "$1" "$previous")" -- "$current")
        [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
        ;;
    esac
}

complete -F _hulldown shardd shardctl hulldown hulldown-gfx hulldown-sshd hulldown-load hulldown-web
