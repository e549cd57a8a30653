/* What a click on some part of a screen means. It moves a cursor and then presses a key, so the
 * screens' logic knows nothing of mice. */
#pragma once

struct app;

enum cursor {
    CURSOR_NONE,
    CURSOR_ROW,
    CURSOR_POINT,
    CURSOR_CHOICE
};

struct click {
    const char *key; /* or NULL */
    enum cursor cursor;
    int row;

    /* Comes first, if set. It gets how far across the click was, from 0 to 1. */
    void (*prepare)(struct app *app, float across);
};
