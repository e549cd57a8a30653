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
