# A player's terminal game, with no input or output of its own.
hulldown_library(tui
    SOURCES term/canvas.c term/cluster_table.c term/ink.c term/keyboard.c term/pacer.c
            term/repertoire.c term/sequence.c term/term.c
            draw/chat_pane.c draw/labels.c draw/map.c draw/map_picture.c draw/marks.c draw/painter.c
            draw/panel.c draw/poster.c draw/scoreboard.c draw/sprites.c draw/stage.c
            draw/tank_sprite.c draw/title.c draw/war_chart.c draw/war_labels.c draw/war_map.c
            draw/widgets.c
            screens/battle_report.c
            screens/connect.c screens/crews.c screens/help.c screens/lobby.c screens/match.c
            screens/menu.c screens/page.c screens/people.c screens/profile.c screens/results.c
            screens/shard.c screens/war.c screens/watch.c
            game/frame.c game/game.c game/mouse.c game/overlays.c
    USES ui)

# Its frames as a terminal's bytes, for a server that runs many games.
hulldown_library(tui_stream
    SOURCES stream/encoder.c stream/stream.c stream/terminal_type.c
    USES tui
    PACKAGES ncursesw)

hulldown_library(tui_native
    SOURCES native/loop.c native/terminal.c
    USES tui native
    PACKAGES ncursesw)

hulldown_program(hulldown SOURCES native/main.c USES tui_native)
