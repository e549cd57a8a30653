pkg_check_modules(WINDOW QUIET sdl2>=2.0.18 SDL2_ttf>=2.0.18 SDL2_mixer fontconfig)
if(NOT WINDOW_FOUND)
    message(STATUS "Without SDL2, SDL2_ttf, SDL2_mixer and fontconfig, hulldown-gfx is left out")
    return()
endif()

hulldown_library(gfx
    SOURCES sound/sound.c sound/synth.c
            draw/box.c draw/camera.c draw/display.c draw/field.c draw/ground.c draw/haze.c
            draw/hulls.c draw/instruments.c draw/labels.c draw/land.c draw/marks.c draw/noise.c
            draw/poster.c draw/roads.c draw/scores.c draw/sprite.c draw/type.c draw/water.c
            draw/widgets.c
            war/atlas.c war/chart.c war/relief.c war/report.c war/territory.c war/war_map.c
            screens/lobby.c screens/match.c screens/page.c screens/people.c screens/profile.c
            screens/results.c screens/shard.c screens/title.c screens/war.c
            window/events.c window/frame.c window/keyboard.c window/loop.c window/overlays.c
    USES native
    PACKAGES sdl2 SDL2_ttf SDL2_mixer fontconfig)

hulldown_program(hulldown-gfx SOURCES window/main.c USES gfx)
install(FILES hulldown.desktop DESTINATION share/applications)
install(FILES hulldown.svg DESTINATION share/icons/hicolor/scalable/apps)
