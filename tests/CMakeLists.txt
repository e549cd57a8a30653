add_compile_options(-Wno-unused-parameter)
add_compile_definitions(SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                        "SANITIZERS=\"${HULLDOWN_SANITIZE}\"")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

file(GLOB support CONFIGURE_DEPENDS support/*.c)
hulldown_library(support
    SOURCES ${support}
    USES shard_upgrade tui native util
    PACKAGES cmocka vterm)

# Each *_test.c under these folders is one program of cmocka tests.
foreach(kind IN ITEMS unit sim e2e)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${kind}/*_test.c)
    if(NOT TARGET hulldown-web)
        list(FILTER files EXCLUDE REGEX "/(web_[a-z]+|nginx)_test.c$")
    endif()
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        add_executable(${name} ${file})
        target_link_libraries(${name} PRIVATE support)
        add_test(NAME ${kind}/${name} COMMAND ${name})
        set_tests_properties(${kind}/${name} PROPERTIES LABELS ${kind} TIMEOUT 400)
    endforeach()
endforeach()

add_test(NAME packaging/monitoring
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/monitoring/run" "${PROJECT_BINARY_DIR}")
set_tests_properties(packaging/monitoring PROPERTIES LABELS packaging TIMEOUT 400)

add_test(NAME packaging/libraries COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packaging/libraries")
add_test(NAME packaging/manual
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packaging/manual" "${PROJECT_BINARY_DIR}")
set_tests_properties(packaging/libraries packaging/manual PROPERTIES LABELS packaging TIMEOUT 400)

if(TARGET hulldown-web)
    target_link_libraries(web_charts_test PRIVATE web_charts)
    add_test(NAME browser/play COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/browser/run" "${PROJECT_BINARY_DIR}")
    set_tests_properties(browser/play PROPERTIES LABELS browser TIMEOUT 400 PROCESSORS 2
                                                 SKIP_RETURN_CODE 77)
endif()

add_test(NAME lint/floors COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/lint/floors")
set_tests_properties(lint/floors PROPERTIES LABELS lint TIMEOUT 400)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS compat/releases)
file(STRINGS compat/releases releases REGEX "^[0-9]")
list(TRANSFORM releases REPLACE " .*" "")
foreach(release IN LISTS releases)
    add_test(NAME fixtures/${release}
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/fixtures/open" "${PROJECT_BINARY_DIR}" ${release})
    set_tests_properties(fixtures/${release} PROPERTIES LABELS fixtures TIMEOUT 400)
endforeach()

# The storm's audit stands between these functions and their callers.
file(GLOB storm CONFIGURE_DEPENDS sim/storm/*.c)
list(FILTER storm EXCLUDE REGEX "_test.c$")
target_sources(storm_test PRIVATE ${storm})
foreach(function IN ITEMS channel_drop connection_open connection_write link_simulator_take
                          score_cut_round_short score_take_event timeline_add)
    target_link_options(storm_test PRIVATE "LINKER:--wrap=${function}")
endforeach()
target_sources(storm_departure_test PRIVATE sim/storm/company.c)

target_sources(season_test PRIVATE sim/season/odds.c sim/season/season.c)

# The cluster's storm runs redis.lua in the Lua that Redis embeds, and counts the rounds that end.
file(GLOB cluster_storm CONFIGURE_DEPENDS sim/cluster_storm/*.c)
list(FILTER cluster_storm EXCLUDE REGEX "_test.c$")
hulldown_require_library(lua5.1)
add_library(fake_cluster OBJECT ${cluster_storm} sim/storm/company.c sim/cluster/three_shards.c)
target_link_libraries(fake_cluster PUBLIC support PkgConfig::lua5.1)
target_link_options(fake_cluster INTERFACE "LINKER:--wrap=rounds_save")
foreach(name IN ITEMS storm order party people stats war)
    target_link_libraries(cluster_${name}_test PRIVATE fake_cluster)
endforeach()

target_sources(overload_test PRIVATE sim/cluster_storm/community.c sim/cluster_storm/fake_redis.c
                                     sim/cluster_storm/redis_link.c)
target_link_libraries(overload_test PRIVATE PkgConfig::lua5.1)

target_link_libraries(stream_test PRIVATE tui_stream tui_native)
target_link_libraries(chart_test PRIVATE shard_ctl)
target_link_libraries(gateway_parts_test PRIVATE gateway)
target_link_options(request_test PRIVATE "LINKER:--wrap=client_take_message")
target_link_options(older_client_test PRIVATE "LINKER:--wrap=client_take_message")

# It prints docs/protocol-reference.md, so the committed page must be the same.
add_executable(protocol_reference reference/main.c)
target_link_libraries(protocol_reference PRIVATE sync)
add_test(NAME unit/protocol_reference_is_what_the_tables_say
    COMMAND sh -c [["$0" | diff -u "$1" -]] $<TARGET_FILE:protocol_reference>
            ${PROJECT_SOURCE_DIR}/docs/protocol-reference.md)
set_tests_properties(unit/protocol_reference_is_what_the_tables_say PROPERTIES LABELS unit)

# Benchmarks are built with the tests, and run only by hand.
add_executable(ssh_links bench/ssh/links.c bench/ssh/relay.c)
target_link_libraries(ssh_links PRIVATE support)
add_executable(ssh_floor bench/ssh/floor.c)
target_link_libraries(ssh_floor PRIVATE proto PkgConfig::libssh)
add_executable(floor bench/floor.c)
target_link_libraries(floor PRIVATE proto)
add_executable(query_flood bench/query_flood.c)
target_link_libraries(query_flood PRIVATE proto)

# Without libFuzzer these are only compiled, so that they don't rot.
file(GLOB targets CONFIGURE_DEPENDS fuzz/*_fuzz.c)
if(NOT TARGET hulldown-web)
    list(FILTER targets EXCLUDE REGEX "/(browser|site)_fuzz.c$")
endif()
add_library(fuzz_entry OBJECT fuzz/fuzz.c fuzz/loopback.c fuzz/staged_client.c)
target_link_libraries(fuzz_entry PUBLIC support gateway)
foreach(file IN LISTS targets)
    cmake_path(GET file STEM name)
    if(HULLDOWN_SANITIZE MATCHES "fuzzer")
        add_executable(${name} ${file})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${file})
    endif()
    target_link_libraries(${name} PRIVATE fuzz_entry)
endforeach()
target_link_libraries(webhook_fuzz PRIVATE shard_daemon)
if(TARGET hulldown-web)
    target_link_libraries(browser_fuzz PRIVATE web_play)
    target_link_libraries(site_fuzz PRIVATE web_daemon)
endif()

add_executable(determinism sim/determinism/main.c)
target_link_libraries(determinism PRIVATE bots catalog sync)
