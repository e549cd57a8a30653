#include "room/match/roster.h"

#include "base/text.h"
#include "room/lobby/bot_name.h"

/* Quick play is where newcomers start, so its bots are mostly gentle. */
static const enum bot_skill filler_skills[] = {BOT_EASY, BOT_EASY, BOT_EASY, BOT_NORMAL};

static player_index index_of(const struct match *match, const struct match_player *player)
{
    return (player_index)(player - match->players);
}

static struct roster_entry entry_for(const struct match_player *player)
{
    struct roster_entry entry = {.score = player->score,
                                 .bot = player_is_bot(player),
                                 .presence = player->presence,
                                 .member = player->entrant.id};
    TEXT_COPY(entry.name, player->entrant.name);
    return entry;
}

void roster_set_presence(struct match *match, struct match_player *player, enum presence presence)
{
    player->presence = presence;
    struct roster_entry entry = entry_for(player);
    viewer_tell_all(match, MESSAGE_ROSTER, &entry);
    journal_add_roster(match->journal, timeline_closed(&match->timeline), entry,
                       player->entrant.account);
}

static struct match_begin beginning_for(const struct match *match, player_index player,
                                        uint8_t epoch)
{
    return (struct match_begin){
        .epoch = epoch,
        .you = player != NOBODY ? player : 0,
        .vehicle_count = match->timeline.arena.options.vehicle_count,
        .settings = match->setup.settings,
        .sim_version = SIM_VERSION,
        .watching = player == NOBODY,
    };
}

void roster_introduce(struct match *match, struct viewer *viewer)
{
    struct match_begin begin = beginning_for(match, viewer->player, viewer->epoch);
    viewer_tell(viewer, MESSAGE_MATCH_BEGIN, &begin);

    for (int i = 0; i < match->player_capacity; i++) {
        if (match->players[i].used) {
            struct roster_entry entry = entry_for(&match->players[i]);
            viewer_tell(viewer, MESSAGE_ROSTER, &entry);
        }
    }
}

void roster_begin_journal(struct match *match)
{
    struct match_begin begin = beginning_for(match, NOBODY, 0);
    struct world *world = timeline_now(&match->timeline);
    journal_begin(match->journal, match->setup.assets, match->setup.started_s, &begin,
                  &match->timeline.arena, world);

    for (const struct match_player *player = match->players;
         player < match->players + match->player_capacity; player++) {
        if (player->used) {
            journal_add_roster(match->journal, world, entry_for(player), player->entrant.account);
        }
    }
}

struct match_player *roster_find(struct match *match, member_id id)
{
    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        if (player->used && player->presence != PRESENCE_LEFT && player->entrant.id == id) {
            return player;
        }
    }
    return NULL;
}

/* There is always a free slot: see the capacity in match_new(). */
static struct match_player *add_player(struct match *match, const struct entrant *entrant)
{
    struct match_player *player = match->players;
    while (player->used) {
        player++;
    }

    player_index index = index_of(match, player);
    *player = (struct match_player){.used = true, .entrant = *entrant, .score.player = index};
    if (player_is_bot(player)) {
        bot_init(&player->bot, index, (enum bot_skill)entrant->skill,
                 match->setup.secret_seed + (uint64_t)match->timeline.tick * MAX_PLAYERS + index +
                     1);
        match->published.bots++;
    }
    return player;
}

static struct match_player *add_filler(struct match *match, int point)
{
    struct entrant bot = {.id = FIRST_BOT_ID + point,
                          .skill = filler_skills[point % COUNT_OF(filler_skills)],
                          .point = point};
    bot_name(bot.name, point);
    return add_player(match, &bot);
}

void roster_seat_first_round(struct match *match, const struct entrant *entrants, int count)
{
    struct world *world = timeline_now(&match->timeline);
    for (int point = 0; point < world->vehicle_count; point++) {
        world->vehicles[point].preset = match->setup.rules->classic_preset;
        world->vehicles[point].side =
            (uint8_t)options_side_of_point(match->setup.settings.teams, point);
    }

    for (const struct entrant *entrant = entrants; entrant < entrants + count; entrant++) {
        world->vehicles[entrant->point].preset = entrant->preset;
        world->vehicles[entrant->point].seats[entrant->seat].player =
            index_of(match, add_player(match, entrant));
    }
    for (int point = 0; point < world->vehicle_count && match->setup.open; point++) {
        struct seat *seat = &world->vehicles[point].seats[0];
        seat->player =
            seat->player == NOBODY ? index_of(match, add_filler(match, point)) : seat->player;
    }
}

void roster_swap(struct match *match, member_id a, member_id b)
{
    struct order order = {match->timeline.tick + 1, index_of(match, roster_find(match, b)),
                          ORDER_SWAP, index_of(match, roster_find(match, a))};
    if (!match->over) {
        timeline_add(&match->timeline, order);
    }
}

void roster_call_out(struct match *match, member_id caller, enum bot_command command)
{
    int point = roster_find(match, caller)->entrant.point;
    for (struct match_player *player = match->players;
         player < match->players + match->player_capacity; player++) {
        if (player->used && player_is_bot(player) && player->entrant.point == point) {
            bot_hear(&player->bot, command, match->timeline.tick);
        }
    }
}

void roster_enter(struct match *match, const struct entrant *entrant)
{
    roster_set_presence(match, add_player(match, entrant), PRESENCE_WAITING);
}

void roster_leave(struct match *match, struct match_player *player, bool removed)
{
    struct timeline *timeline = &match->timeline;

    /* A rewind must not end the round before this departure, since that may free the slot. */
    if (!match->over && player->tally.took_part) {
        timeline_close(timeline);
    }
    roster_set_presence(match, player, PRESENCE_LEFT);
    if (player_is_bot(player)) {
        match->published.bots--;
    }

    /* One who took part keeps the slot until the round's result has been made. */
    player->used = player->tally.took_part;
    if (player->tally.took_part) {
        player->tally.removed = removed;
        player->tally.left_tick = timeline->tick + 1;
        timeline_add(timeline, (struct order){.tick = timeline->tick + 1,
                                              .kind = ORDER_LEAVE,
                                              .player = index_of(match, player)});
    }
}

static void board(struct match *match, struct match_player *player, int point)
{
    struct order order = {.value = (int16_t)(point * MAX_SEATS),
                          .kind = ORDER_BOARD,
                          .player = index_of(match, player)};
    timeline_add(&match->timeline, order);
    player->entrant.point = point;
    roster_set_presence(match, player,
                        player->presence == PRESENCE_DROPPED ? PRESENCE_DROPPED : PRESENCE_PLAYING);
}

static struct match_player *player_at(struct match *match, int point)
{
    for (int i = 0; i < match->player_capacity; i++) {
        if (match->players[i].used && match->players[i].entrant.point == point) {
            return &match->players[i];
        }
    }
    return NULL;
}

void roster_reseat_for_round(struct match *match, const struct world *world)
{
    if (!match->setup.open) {
        return;
    }

    for (int i = 0; i < match->player_capacity; i++) {
        if (match->players[i].presence == PRESENCE_LEFT) {
            match->players[i].used = false;
        }
    }

    for (int point = 0; point < world->vehicle_count; point++) {
        struct match_player *holder = player_at(match, point);
        struct match_player *newcomer = player_at(match, NO_POINT);
        if (newcomer != NULL && holder != NULL && player_is_bot(holder)) {
            roster_set_presence(match, holder, PRESENCE_LEFT);
            match->published.bots--;
            holder->used = false;
            holder = NULL;
        }
        if (holder == NULL) {
            board(match, newcomer != NULL ? newcomer : add_filler(match, point), point);
        }
    }
}
