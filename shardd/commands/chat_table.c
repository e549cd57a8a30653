#include "shardd/commands/chat_table.h"

#include <strings.h>

#include "shardd/commands/company_commands.h"
#include "shardd/commands/lookup_commands.h"
#include "shardd/commands/order_commands.h"
#include "shardd/commands/set_command.h"

static bool has_key(const struct player *player)
{
    return player->rights.holds_key;
}

static bool has_party(const struct player *player)
{
    return player->company.party != NULL;
}

static bool is_in_ownerless_room(const struct player *player)
{
    const struct room *room = player_own_room(player);
    return room != NULL && !room->lobby.policy->has_owner;
}

static bool owns_room(const struct player *player)
{
    const struct room *room = player_own_room(player);
    return room != NULL && room->lobby.owner == player->id;
}

static const struct chat_command finding[] = {
    {"who", "", "shows who is online, and where", chat_run_who},
    {"stats", "[NAME]", "shows a player's rank and totals", chat_run_stats, NAMES_PLAYER_OR_NONE},
    {"join", "NAME", "takes you to their room", chat_run_join, NAMES_PLAYER, NEEDS_ANOTHER},
    {"watch", "NAME", "shows you their match", chat_run_watch, NAMES_PLAYER, NEEDS_ANOTHER},
    {"room", "ROOM", "takes you to that room", chat_run_room, .needs = NEEDS_TEXT},
    {"hide", "", "shows only your friends where you are, or everyone again", chat_run_hide},
    {NULL},
};

static const struct chat_command talking[] = {
    {"msg", "NAME TEXT", "writes to one player", chat_run_msg, NAMES_PLAYER_AND_TEXT,
     NEEDS_ANOTHER | NEEDS_VOICE},
    {"r", "TEXT", "replies to the last who wrote to you", chat_run_reply,
     .needs = NEEDS_TEXT | NEEDS_VOICE},
    {"p", "TEXT", "writes to your party", chat_run_party_line, .needs = NEEDS_TEXT | NEEDS_VOICE,
     .is_offered = has_party},
    {NULL},
};

static const struct chat_command company[] = {
    {"friend", "NAME", "asks them to be your friend, or agrees", chat_run_friend, NAMES_PLAYER,
     NEEDS_ANOTHER, .is_offered = has_key},
    {"unfriend", "NAME", "ends a friendship, or declines one", chat_run_unfriend, NAMES_PLAYER,
     NEEDS_ANOTHER, .is_offered = has_key},
    {"friends", "", "lists your friends, and where they are", chat_run_friends,
     .is_offered = has_key},
    {"invite", "NAME", "invites them to your room, without its password", chat_run_invite,
     NAMES_PLAYER, NEEDS_ANOTHER | NEEDS_ONLINE | NEEDS_VOICE},
    {"party", "[NAME|leave]", "shows your party, invites to it, joins theirs, or leaves",
     chat_run_party, NAMES_PLAYER_OR_NONE, NEEDS_ANOTHER | NEEDS_ONLINE, .keyword = "leave"},
    {"crew", "", "has your party share one vehicle, or take one each", chat_run_crew,
     .is_offered = has_party},
    {NULL},
};

static const struct chat_command order[] = {
    {"ignore", "NAME", "stops their chat, messages and invitations", chat_run_ignore, NAMES_PLAYER,
     NEEDS_ANOTHER},
    {"unignore", "NAME", "lets you hear them again", chat_run_unignore, NAMES_PLAYER,
     NEEDS_ANOTHER},
    {"report", "NAME REASON", "tells the moderators, with the chat that you saw", chat_run_report,
     NAMES_PLAYER_AND_TEXT, NEEDS_ANOTHER},
    {"votekick", "NAME", "calls a vote to put them out of the room", chat_run_votekick,
     NAMES_PLAYER, NEEDS_ANOTHER | NEEDS_VOICE, .is_offered = is_in_ownerless_room},
    {"yes", "", "votes for it, or accepts an invitation", chat_run_yes},
    {"no", "", "votes against it, or declines an invitation", chat_run_no},
    {"set", "KEY VALUE", "changes a rule of your room", chat_run_set, .is_offered = owns_room},
    {NULL},
};

const struct chat_group chat_groups[] = {
    {"Find", finding}, {"Talk", talking}, {"Together", company}, {"Keep order", order}, {NULL},
};

const struct chat_command *chat_command_named(const char *name)
{
    for (const struct chat_group *group = chat_groups; group->title != NULL; group++) {
        for (const struct chat_command *command = group->commands; command->name != NULL;
             command++) {
            if (strcasecmp(command->name, name) == 0) {
                return command;
            }
        }
    }
    return NULL;
}
