# ClearSilver and wslay come without files for pkg-config.
pkg_check_modules(SITE QUIET libmicrohttpd nettle)
find_library(WSLAY_LIBRARY wslay)
find_library(CLEARSILVER_LIBRARY neo_cs)
find_library(CLEARSILVER_UTIL_LIBRARY neo_utl)
find_path(CLEARSILVER_INCLUDE_DIR ClearSilver.h PATH_SUFFIXES ClearSilver)
if(NOT (SITE_FOUND AND WSLAY_LIBRARY AND CLEARSILVER_LIBRARY AND CLEARSILVER_INCLUDE_DIR))
    message(STATUS "Without libmicrohttpd, Nettle, wslay and ClearSilver, hulldown-web is left out")
    return()
endif()

hulldown_library(web_http
    SOURCES http/callers.c http/exchange.c http/server.c http/static_files.c http/visitors.c
    USES service
    PACKAGES libmicrohttpd)

hulldown_library(web_source
    SOURCES source/archive.c source/live.c source/public.c source/public_replay.c source/survey.c
    USES hosting shard_stats)

hulldown_library(web_play
    SOURCES play/browser.c play/desk.c play/destination.c play/handshake.c play/hello.c
            play/websocket.c
    USES web_http hosting ${WSLAY_LIBRARY}
    PACKAGES nettle)

hulldown_library(web_charts
    SOURCES charts/atlas.c charts/borders.c charts/plot.c charts/svg_path.c
    USES war m
    PACKAGES jansson)

hulldown_library(web_pages
    SOURCES pages/activity_page.c pages/api.c pages/asset_names.c pages/filters.c pages/home_page.c
            pages/match_page.c pages/page.c pages/period_words.c pages/play.c
            pages/player_page.c pages/template.c pages/top_page.c pages/top_request.c
            pages/war_model.c pages/war_page.c
    USES web_charts web_http web_play web_source
         ${CLEARSILVER_LIBRARY} ${CLEARSILVER_UTIL_LIBRARY})
target_include_directories(web_pages SYSTEM PRIVATE ${CLEARSILVER_INCLUDE_DIR})

hulldown_library(web_daemon
    SOURCES daemon/reply_cache.c daemon/router.c daemon/web.c
    USES web_pages)

hulldown_program(hulldown-web
    SOURCES daemon/main.c
    USES web_daemon)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/hulldown/web")
foreach(folder IN ITEMS static templates)
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${folder}"
         "${PROJECT_BINARY_DIR}/share/hulldown/web/${folder}" SYMBOLIC)
    install(DIRECTORY ${folder} DESTINATION share/hulldown/web)
endforeach()

# ops/web-vendor puts xterm.js there. Without it the site has all but the game.
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/hulldown/web/vendor" DESTINATION share/hulldown/web
        OPTIONAL)
