# Every outside library, with its Debian package and the oldest version that will do. A minimum is
# stated only where the code needs it. tests/packaging/libraries holds the packages to this table.

find_package(PkgConfig REQUIRED)

# hulldown_declare_library(PKG-CONFIG-NAME DEBIAN-PACKAGE [MINIMUM REASON])
function(hulldown_declare_library name package)
    set(${name}_DEBIAN_PACKAGE ${package} PARENT_SCOPE)
    if(ARGC GREATER 2)
        set(${name}_MINIMUM "${ARGV2}" PARENT_SCOPE)
        set(${name}_REASON "${ARGV3}" PARENT_SCOPE)
    endif()
endfunction()

# Every program
hulldown_declare_library(inih           libinih-dev)
hulldown_declare_library(jansson        libjansson-dev     2.13    "json_object_update_new")
hulldown_declare_library(libsodium      libsodium-dev      1.0.9   "detached ChaCha20-Poly1305")
hulldown_declare_library(libutf8proc    libutf8proc-dev    2.0     "stateful grapheme breaks")
hulldown_declare_library(ncursesw       libncurses-dev     6.1     "alloc_pair")

# The window
hulldown_declare_library(fontconfig     libfontconfig-dev)
hulldown_declare_library(sdl2           libsdl2-dev        2.0.18  "SDL_RenderGeometry")
hulldown_declare_library(SDL2_mixer     libsdl2-mixer-dev  2.0.2   "Mix_OpenAudioDevice")
hulldown_declare_library(SDL2_ttf       libsdl2-ttf-dev    2.0.18  "TTF_MeasureUTF8")

# The servers
hulldown_declare_library(hiredis        libhiredis-dev)
hulldown_declare_library(icu-i18n       libicu-dev         58      "today's skeletons of UTS 39")
hulldown_declare_library(icu-uc         libicu-dev         58      "today's skeletons of UTS 39")
hulldown_declare_library(libcurl        libcurl4-openssl-dev 7.87  "CURLOPT_QUICK_EXIT")
hulldown_declare_library(libedit         libedit-dev)
hulldown_declare_library(libevent_core  libevent-dev       2.1     "evhttp_set_bevcb")
hulldown_declare_library(libevent_extra libevent-dev       2.1     "evhttp_set_bevcb")
hulldown_declare_library(libseccomp     libseccomp-dev     2.5.2   "epoll_pwait2")
hulldown_declare_library(libssh         libssh-dev         0.10    "ssh_send_issue_banner")
hulldown_declare_library(libsystemd     libsystemd-dev)
hulldown_declare_library(sqlite3        libsqlite3-dev     3.38    "the schema's SQL")

# The site
hulldown_declare_library(libmicrohttpd  libmicrohttpd-dev  0.9.71  "enum MHD_Result")
hulldown_declare_library(nettle         nettle-dev)

# The tests
hulldown_declare_library(cmocka         libcmocka-dev)
hulldown_declare_library(lua5.1         liblua5.1-0-dev)
hulldown_declare_library(vterm          libvterm-dev)

# Makes the target PkgConfig::NAME, or stops and says what to install.
function(hulldown_require_library name)
    if(NOT DEFINED ${name}_DEBIAN_PACKAGE)
        message(FATAL_ERROR "Add ${name} to the table in cmake/Libraries.cmake.")
    endif()

    set(remedy "On Debian 12 or later, install ${${name}_DEBIAN_PACKAGE}.")
    if(HULLDOWN_SERVER)
        string(APPEND remedy " The clients alone need fewer libraries: cmake --preset client")
    endif()

    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${name})
    if(NOT ${name}_FOUND)
        message(FATAL_ERROR "pkg-config can't find ${name}.\n${remedy}")
    endif()

    if(DEFINED ${name}_MINIMUM AND "${${name}_VERSION}" VERSION_LESS "${${name}_MINIMUM}")
        # Or else the next run wouldn't notice that a newer one has been installed.
        unset(${name}_FOUND CACHE)
        message(FATAL_ERROR "${name} ${${name}_VERSION} is too old.\n"
                            "Hulldown needs ${${name}_MINIMUM} or later, for ${${name}_REASON}.\n"
                            "${remedy}")
    endif()
endfunction()
