#include "tui-client/stream/terminal_type.h"

#include <curses.h>
#include <stdio.h>
#include <string.h>
#include <term.h>

#include "base/macros.h"

enum {
    FIRST_OF_CUBE = 16
};

/* ncurses makes a path of a name, so only what those of real terminals use gets through. */
static bool is_plain_name(const char *name)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+_.";

    size_t length = strlen(name);
    return length > 0 && strspn(name, allowed) == length && name[0] != '.';
}

/* Drops delays such as $<5>, which are for serial lines. One that doesn't fit is left empty. */
static void copy_capability(char *to, size_t to_size, const char *from)
{
    size_t size = 0;
    for (; from != NULL && *from != '\0' && size < to_size; from++) {
        if (from[0] == '$' && from[1] == '<' && strchr(from, '>') != NULL) {
            from = strchr(from, '>');
        } else {
            to[size++] = *from;
        }
    }
    to[size < to_size ? size : 0] = '\0';
}

static void read_capability(char to[CAPABILITY_SIZE], const char *name)
{
    copy_capability(to, CAPABILITY_SIZE, tigetstr(name));
}

static void read_with_number(char *to, size_t to_size, const char *name, int number)
{
    const char *pattern = tigetstr(name);
    copy_capability(to, to_size, pattern != NULL ? tiparm(pattern, number) : NULL);
}

static bool capability_is(const char *name, const char *expected)
{
    char text[CAPABILITY_SIZE];
    read_capability(text, name);
    return strcmp(text, expected) == 0;
}

static bool capability_of_7_is(const char *name, const char *expected)
{
    char text[CAPABILITY_SIZE];
    read_with_number(text, sizeof text, name, 7);
    return strcmp(text, expected) == 0;
}

static bool is_one_rendition(const char *text)
{
    return strncmp(text, "\x1b[", 2) == 0 &&
           strcmp(text + 2 + strspn(text + 2, "0123456789;:"), "m") == 0;
}

static void read_colours(struct terminal_type *type)
{
    bool has_colours = tigetstr("setaf") != NULL && tigetstr("setab") != NULL;
    type->colours = has_colours ? MAX(tigetnum("colors"), 0) : 0;
    type->standard.colours = true;

    int count = type->colours >= RICH_COLOURS ? RICH_COLOURS : MIN(type->colours, BASIC_COLOURS);
    for (int i = 0; i < count; i++) {
        bool is_direct = type->colours >= DIRECT_COLOURS && i >= FIRST_OF_CUBE;
        int number = is_direct ? ink_direct_colour(i) : i;
        read_with_number(type->inks[i], sizeof type->inks[i], "setaf", number);
        read_with_number(type->grounds[i], sizeof type->grounds[i], "setab", number);
        if (!is_one_rendition(type->inks[i]) || !is_one_rendition(type->grounds[i])) {
            type->standard.colours = false;
        }
    }
}

static void read_type(struct terminal_type *type)
{
    read_capability(type->enter, "smcup");
    read_capability(type->leave, "rmcup");
    read_capability(type->clear, "clear");
    read_capability(type->hide_cursor, "civis");
    read_capability(type->show_cursor, "cnorm");
    read_capability(type->plain, "sgr0");
    read_capability(type->usual_colours, "op");
    read_colours(type);

    /* What can't be turned off again isn't used. */
    if (type->plain[0] != '\0') {
        read_capability(type->bold, "bold");
        read_capability(type->reverse, "rev");
    }

    char sample[CAPABILITY_SIZE];
    terminal_type_address(type, 22, 11, sample);
    type->standard.address = strcmp(sample, "\x1b[12;23H") == 0;
    type->standard.steps =
        capability_of_7_is("cuf", "\x1b[7C") && capability_of_7_is("cub", "\x1b[7D");
    type->standard.newline_and_backspace =
        capability_is("cud1", "\n") && capability_is("cub1", "\b");
    type->standard.erase = capability_of_7_is("ech", "\x1b[7X");
    type->erases_with_ground = tigetflag("bce") > 0;
    type->last_cell_scrolls = tigetflag("am") > 0 && tigetflag("xenl") <= 0;
}

static bool load_as(struct terminal_type *type, const char *name)
{
    int ignored;
    if (!is_plain_name(name) || setupterm(name, -1, &ignored) != OK) {
        return false;
    }

    read_capability(type->address, "cup");
    bool is_usable = type->address[0] != '\0';
    if (is_usable) {
        read_type(type);
    }
    del_curterm(cur_term);
    return is_usable;
}

bool terminal_type_load(struct terminal_type *type, const char *name)
{
    memset(type, 0, sizeof *type);
    snprintf(type->name, sizeof type->name, "%s", name);
    return load_as(type, type->name) || load_as(type, "xterm-256color") || load_as(type, "xterm") ||
           load_as(type, "vt100");
}

void terminal_type_address(const struct terminal_type *type, int x, int y,
                           char text[CAPABILITY_SIZE])
{
    copy_capability(text, CAPABILITY_SIZE, tiparm(type->address, y, x));
}
