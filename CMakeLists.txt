cmake_minimum_required(VERSION 3.21)
project(hulldown VERSION 0.1.0 LANGUAGES C)

option(BUILD_TESTING "Build the tests" ON)
option(HULLDOWN_WERROR "Treat compiler warnings as errors" OFF)
set(HULLDOWN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Migrations.cmake)
include(cmake/Targets.cmake)

add_subdirectory(base)
add_subdirectory(proto)
add_subdirectory(room)
add_subdirectory(shardd)
add_subdirectory(client)
add_subdirectory(tui-client)
add_subdirectory(gfx-client)
add_subdirectory(ops)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/hulldown")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/assets" "${PROJECT_BINARY_DIR}/share/hulldown/assets" SYMBOLIC)
install(DIRECTORY assets DESTINATION share/hulldown)

add_subdirectory(tests/bench)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
