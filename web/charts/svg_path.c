#include "web/charts/svg_path.h"

#include <stdlib.h>

enum {
    DECIMAL = 10,
    NUMBER_SIZE = 16
};

/* A year's charts have thousands of these, for which printf is too slow. */
static void add_number(struct svg_path *path, int number)
{
    char text[NUMBER_SIZE];
    char *end = text + sizeof text;
    char *start = end;
    for (int rest = abs(number); rest > 0 || start == end; rest /= DECIMAL) {
        *--start = (char)('0' + rest % DECIMAL);
    }
    *--start = number < 0 ? '-' : ' ';
    buffer_append(&path->text, start, (size_t)(end - start));
}

static void add_step(struct svg_path *path, struct spot to)
{
    add_number(path, to.x - path->pen.x);
    add_number(path, to.y - path->pen.y);
}

static void begin(struct svg_path *path, char command)
{
    if (command != path->command || command == 'm') {
        buffer_append(&path->text, &command, 1);
    }
    path->command = command;
}

void svg_path_move(struct svg_path *path, struct spot to)
{
    begin(path, 'm');
    add_step(path, to);
    path->pen = to;
}

void svg_path_line(struct svg_path *path, struct spot to)
{
    begin(path, 'l');
    add_step(path, to);
    path->pen = to;
}

void svg_path_curve(struct svg_path *path, struct spot control, struct spot to)
{
    if (path->command == 'q' || path->command == 't') {
        begin(path, 't');
    } else {
        begin(path, 'q');
        add_step(path, control);
    }
    add_step(path, to);
    path->pen = to;
}

json_t *svg_path_finish(struct svg_path *path)
{
    json_t *text = path->text.size > 0
                       ? json_stringn_nocheck((const char *)path->text.bytes, path->text.size)
                       : json_string("");
    buffer_release(&path->text);
    *path = (struct svg_path){0};
    return text;
}
