hulldown_library(tui
    SOURCES frame.c loop.c
            term/canvas.c term/ink.c term/keyboard.c term/pacer.c term/repertoire.c
            term/sequence.c term/terminal.c
            draw/chat_pane.c draw/map.c draw/panel.c draw/scoreboard.c draw/sprites.c
             draw/title.c draw/widgets.c
            screens/connect.c screens/crews.c screens/hall.c screens/help.c screens/keys.c screens/leaderboard.c
            screens/lobby.c screens/match.c screens/menu.c screens/options.c screens/results.c
            screens/privacy.c 
            screens/replays.c screens/watch.c
    USES ui
    PACKAGES ncursesw)

hulldown_program(hulldown SOURCES main.c USES tui)
