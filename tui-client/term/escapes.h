/* What is sent to every terminal, whatever its description says. Those that don't know a mode
 * ignore it. */
#pragma once

#include "tui-client/term/keyboard.h"

/* Bracketed paste, focus reports, and Alt as ESC where xterm would send an accented letter. */
#define ESCAPE_MODES_ON "\x1b[?2004h\x1b[?1004h\x1b[?1036s\x1b[?1036h" KEYBOARD_KITTY_ON
#define ESCAPE_MOUSE_OFF "\x1b[?1003l\x1b[?1000l\x1b[?1006l"
#define ESCAPE_MOUSE_CLICKS "\x1b[?1003l\x1b[?1000h\x1b[?1006h"
#define ESCAPE_MOUSE_MOTION "\x1b[?1003h\x1b[?1006h"
#define ESCAPE_MODES_OFF ESCAPE_MOUSE_OFF KEYBOARD_KITTY_OFF "\x1b[?1036r\x1b[?1004l\x1b[?2004l"
#define ESCAPE_ASK_POSITION "\x1b[6n"
