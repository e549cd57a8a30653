# Runs at install time. It copies the README, and whatever can be reached from there by links, from
# ${source} to ${manual} under the prefix. Each file keeps its relative path, so the links still work.
cmake_policy(VERSION 3.21)

set(waiting README.md)
set(installed "")
while(waiting)
    list(POP_FRONT waiting file)
    if(file IN_LIST installed)
        continue()
    endif()

    list(APPEND installed "${file}")
    cmake_path(GET file PARENT_PATH folder)
    file(INSTALL "${source}/${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${manual}/${folder}")
    if(NOT file MATCHES "\\.md$")
        continue()
    endif()

    # A lone bracket in a match would confuse CMake's lists, so it is replaced first.
    file(READ "${source}/${file}" text)
    string(REPLACE "](" "<link>" text "${text}")
    string(REGEX MATCHALL "<link>[^)#]+" links "${text}")
    list(FILTER links EXCLUDE REGEX "^<link>[a-z]+:")
    foreach(link IN LISTS links)
        string(REGEX REPLACE "^<link>|/$" "" link "${link}")
        cmake_path(APPEND folder "${link}" OUTPUT_VARIABLE target)
        cmake_path(NORMAL_PATH target)
        if(NOT EXISTS "${source}/${target}")
            message(FATAL_ERROR "${file} links to ${link}, which doesn't exist.")
        endif()
        list(APPEND waiting "${target}")
    endforeach()
endwhile()
