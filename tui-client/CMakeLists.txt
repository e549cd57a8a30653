hulldown_library(tui
    SOURCES game/frame.c native/loop.c
            term/canvas.c term/ink.c term/keyboard.c term/pacer.c term/repertoire.c
            term/sequence.c native/terminal.c
            draw/chat_pane.c draw/map.c draw/panel.c draw/scoreboard.c draw/sprites.c
             draw/title.c draw/widgets.c
            screens/connect.c screens/crews.c screens/shard.c screens/help.c screens/keys.c screens/leaderboard.c
            screens/lobby.c screens/match.c screens/menu.c screens/options.c screens/results.c
            screens/privacy.c 
            screens/replays.c screens/watch.c
    USES ui
    PACKAGES ncursesw)

hulldown_program(hulldown SOURCES native/main.c USES tui)
