# How a folder becomes a library or a program.

find_package(Threads REQUIRED)

# A build tree has the shape of an installed one, so programs find their assets in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# hulldown_library(NAME SOURCES files... [USES targets...] [PACKAGES pkg-config-names...])
function(hulldown_library name)
    cmake_parse_arguments(arg "" "" "SOURCES;USES;PACKAGES" ${ARGN})
    add_library(${name} STATIC ${arg_SOURCES})
    target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name} PUBLIC ${arg_USES})

    foreach(package IN LISTS arg_PACKAGES)
        if(NOT TARGET PkgConfig::${package})
            hulldown_require_library(${package})
        endif()
        target_link_libraries(${name} PUBLIC PkgConfig::${package})
    endforeach()
endfunction()

# hulldown_program(NAME SOURCES files... USES targets...)
function(hulldown_program name)
    cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ${arg_USES})
    install(TARGETS ${name} RUNTIME DESTINATION bin)
endfunction()
