# Compiles migrations/*.sql, in the order of their names, into one C file.
function(hulldown_embed_migrations output)
    file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/migrations/*.sql")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

    set(rows "")
    foreach(file IN LISTS files)
        file(READ "${file}" hex HEX)
        string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${hex}")
        string(APPEND rows "    (const char[]){${characters} 0},\n")
    endforeach()

    list(LENGTH files count)
    file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include "shardd/store/schema.h"

const char *const schema_migrations[] = {
@rows@};
const int schema_version = @count@;
]])
endfunction()

# hulldown_embed_text(OUTPUT SYMBOL FILE): compiles a text file in, as `const char SYMBOL[]`.
function(hulldown_embed_text output symbol file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    file(CONFIGURE OUTPUT ${output} CONTENT "const char ${symbol}[] = {${bytes} 0};\n")
endfunction()
