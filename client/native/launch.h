/* The command line, which the terminal and the window share. */
#pragma once

#include "base/process/program.h"
#include "client/session/intent.h"
#include "proto/transport/link_simulator.h"
#include "room/settings/playlist.h"

/* What the command line asked for. */
struct launch {
    const char *address; /* NULL for the main menu */
    const char *name;
    const char *code;
    const char *room;   /* or for INTENT_JOIN, a player */
    const char *replay; /* a file to play, and then quit */
    const char *assets;
    enum intent intent;
    enum playlist playlist; /* for INTENT_QUICK */
    bool in_window;
    bool only_checks; /* a login or a replay, with no screen */
    bool is_bot;
    bool prints_schema;
    bool ascii;
    bool fetches_assets;
    bool simulates;
    struct link_faults faults;
};

/* Exits after --help, --version or wrong usage. */
void launch_read(struct launch *launch, int argc, char **argv);

/* Says why, and returns the exit status. */
int launch_fail(const char *reason);

void launch_warn(const char *reason);
