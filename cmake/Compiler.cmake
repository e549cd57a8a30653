# The language, warnings and sanitizers that every target shares.

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE HULLDOWN_VERSION="${PROJECT_VERSION}")
add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2 -Wundef -Wwrite-strings
    -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
    -fstack-protector-strong
    "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")

if(HULLDOWN_WERROR)
    add_compile_options(-Werror)
endif()

if(HULLDOWN_SANITIZE)
    add_compile_options(-O1 -fsanitize=${HULLDOWN_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${HULLDOWN_SANITIZE})
endif()
