add_compile_options(-Wno-unused-parameter)
add_compile_definitions(SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

file(GLOB support CONFIGURE_DEPENDS support/*.c)
hulldown_library(support
    SOURCES ${support}
    USES shard tui util
    PACKAGES cmocka vterm)

# Each file in these folders is one program of cmocka tests.
foreach(kind IN ITEMS unit sim e2e)
    file(GLOB files CONFIGURE_DEPENDS ${kind}/*_test.c)
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        add_executable(${name} ${file})
        target_link_libraries(${name} PRIVATE support)
        add_test(NAME ${kind}/${name} COMMAND ${name})
        set_tests_properties(${kind}/${name} PROPERTIES LABELS ${kind} TIMEOUT 400)
    endforeach()
endforeach()

# Benchmarks are built with the tests, and run only by hand.
add_executable(ssh_bench bench/ssh_bench.c bench/relay.c)
target_link_libraries(ssh_bench PRIVATE support)
