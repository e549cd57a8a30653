/* What each screen remembers between frames. */
#pragma once

#include "client/match/helm.h"
#include "client/options/options.h"
#include "client/scene/effects.h"
#include "client/scene/fog.h"
#include "client/session/shard_probe.h"
#include "client/ui/screen.h"

/* What belongs to one match on the screen. */
struct match_screen {
    int match; /* the client's count of matches begun */
    struct scene scene;
    struct effects effects;
    struct fog fog;
    struct helm helm;
    bool follows_mouse;    /* the turret or the cursor does */
    int64_t lobby_chat_id; /* lines up to this were said before it began */
    bool has_picture;      /* the scene is ready to draw */
    bool shows_scores;
    bool results_seen;
};

/* The same key does different things in each, so each is taught apart. */
enum role {
    ROLE_SKIPPER, /* alone in a submarine */
    ROLE_TANKER,  /* a driver who works the turret too */
    ROLE_DRIVER,
    ROLE_GUNNER,
    ROLE_TUBES,
    ROLE_LOOKOUT,
    ROLE_COMMANDER,
    ROLE_COUNT
};

/* The lobby's map, with what it was made from. */
struct preview {
    struct terrain terrain;
    struct room_settings settings;
    int64_t seed;
    int rules_changes;
};

/* Bots that are being added one after another, until the room is full. */
struct bot_fill {
    bool is_running;
    int skill;
    int members; /* in the room when the last was asked for */
};

struct tips_state {
    unsigned actions_learnt[ROLE_COUNT]; /* one bit each */
    unsigned goals_met;                  /* one bit for each mode */
    bool has_changed_seats;
};

struct lobby_screen {
    int point;        /* the spawn point under the cursor */
    int32_t room_id;  /* in which the cursor was last put at the player's place, */
    int own_point;    /* and their point at the time */
    bool founds_crew; /* the player has asked for a first point, and the shard has yet to answer */
    bool edits_rules; /* the arrows change the rules, and don't move among the points */
    char sides[NOTICE_SIZE]; /* which faction each team is, in a room for a region; or "" */
    struct bot_fill bot_fill;
    struct preview preview;
};

struct menu_screen {
    const char *named_shard;                   /* on the command line; or NULL */
    struct probe_result recent[RECENT_SHARDS]; /* in the order of the options' */
};

struct keys_screen {
    bool is_binding; /* the next key goes to the chosen action */
};

/* The list of people, and a profile. */
struct people_screen {
    int first;                /* how many people the pages before this one have */
    char starting[NAME_SIZE]; /* what the player is searching for, or "" */
    int answers_seen;
    bool has_cursor;              /* until then, an answer puts it on the first person */
    int64_t refresh_ms;           /* when to ask the shard again */
    struct person_listing chosen; /* whom the keys and the menu act on; nobody without a name */
};

struct war_screen {
    int wanted_region;     /* while the player picks a side; NO_REGION for where the people are */
    bool opens_on_leaving; /* the player has left a battle's room to see the map */
};

struct profile_screen {
    char name[NAME_SIZE];
    enum screen_id opened_from; /* a page, or SCREEN_NONE */
    int opened_from_row;
    int64_t asked_ms;
};
