hulldown_library(tui
    SOURCES app.c check.c dialog.c frame.c input.c loop.c remote.c
            term/canvas.c term/ink.c term/keyboard.c term/pacer.c term/terminal.c
            draw/chat_pane.c draw/map.c draw/panel.c draw/scoreboard.c draw/sprites.c
            draw/text_field.c draw/title.c draw/widgets.c
            screens/connect.c screens/crews.c screens/hall.c screens/help.c screens/keys.c screens/leaderboard.c
            screens/lobby.c screens/match.c screens/menu.c screens/options.c screens/results.c
            screens/privacy.c screens/shared.c screens/tips.c
            screens/replays.c screens/watch.c
    USES client
    PACKAGES ncursesw)

hulldown_program(hulldown SOURCES main.c USES tui)

hulldown_library(gateway
    SOURCES ssh/auth.c ssh/command.c ssh/game.c ssh/inquiry.c ssh/listener.c ssh/setup.c ssh/visit.c
    USES client supervisor util
    PACKAGES libssh)

hulldown_program(hulldown-sshd SOURCES ssh/main.c USES gateway)
