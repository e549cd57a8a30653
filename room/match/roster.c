#include "room/match/roster.h"

#include "base/text.h"
#include "room/settings/offer.h"

static struct roster_entry entry_for(const struct match_player *player)
{
    struct roster_entry entry = {.score = player->score,
                                 .bot = player_is_bot(player),
                                 .presence = player->presence,
                                 .member = player->entrant.id,
                                 .program = player->entrant.is_program};
    TEXT_COPY(entry.name, name_label(player->entrant.name, entry.program).text);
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
        .side_wins = match->side_wins,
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

void roster_begin_journal(struct match *match, bool continues)
{
    struct match_begin begin = beginning_for(match, NOBODY, 0);
    struct world *world = timeline_now(&match->timeline);
    if (continues) {
        journal_restart(match->journal, &match->timeline.arena, world);
    } else {
        journal_begin(match->journal, match->setup.started_s, &begin, &match->timeline.arena,
                      world);
    }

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
        if (player_is_present(player) && player->entrant.id == id) {
            return player;
        }
    }
    return NULL;
}

/* There is room for all who can be present at once; see match_new(). When too many have come and
 * gone in one round, the one who played least loses their place in its result. */
static struct match_player *find_slot(struct match *match)
{
    /* A bot that has just been relieved may have orders still open, whose shots would count as the
     * next holder's. A party's members come within one tick of each other. */
    for (int i = 0; i < match->player_capacity; i++) {
        if (!match->players[i].used && match->timeline.open_orders[i] == 0) {
            return &match->players[i];
        }
    }

    struct match_player *slot = match->players;
    int32_t least_ticks = INT32_MAX;
    for (int i = 0; i < match->player_capacity; i++) {
        struct match_player *player = &match->players[i];
        if (!player->used) {
            return player;
        }

        int32_t ticks = player->tally.left_tick - player->tally.first_tick;
        if (player->presence == PRESENCE_LEFT && ticks < least_ticks) {
            slot = player;
            least_ticks = ticks;
        }
    }
    return slot;
}

struct match_player *roster_add(struct match *match, const struct entrant *entrant)
{
    struct match_player *player = find_slot(match);
    player_index index = match_index_of(match, player);
    *player = (struct match_player){.used = true, .entrant = *entrant, .score.player = index};
    if (player_is_bot(player)) {
        bot_init(&player->bot, index, (enum bot_skill)entrant->skill,
                 match->setup.secret_seed + (uint64_t)match->timeline.tick * MAX_PLAYERS + index +
                     1);
        match->published.bots++;
    }
    return player;
}

void roster_seat_first_round(struct match *match, const struct entrant *entrants, int count)
{
    struct world *world = timeline_now(&match->timeline);
    for (int point = 0; point < world->vehicle_count; point++) {
        world->vehicles[point].preset =
            offer_standard_preset(match->setup.rules, &match->setup.settings, point);
        world->vehicles[point].side =
            (uint8_t)options_side_of_point(match->setup.settings.teams, point);
    }

    for (const struct entrant *entrant = entrants; entrant < entrants + count; entrant++) {
        /* One who was waiting when the shard crashed enters as a latecomer. */
        if (entrant->point == NO_POINT) {
            continue;
        }

        world->vehicles[entrant->point].preset = entrant->preset;
        world->vehicles[entrant->point].seats[entrant->seat].player =
            match_index_of(match, roster_add(match, entrant));
    }
}

void roster_swap(struct match *match, const struct match_player *a, const struct match_player *b)
{
    struct order order = {match->timeline.tick + 1, match_index_of(match, b), ORDER_SWAP,
                          match_index_of(match, a)};
    if (!match->over) {
        timeline_add(&match->timeline, order);
    }
}

void roster_call_out(struct match *match, const struct match_player *caller,
                     enum bot_command command)
{
    int point = caller->entrant.point;
    for (struct match_player *player = match->players;
         player < match->players + match->player_capacity; player++) {
        if (player->used && player_is_bot(player) && player->entrant.point == point) {
            bot_hear(&player->bot, command, match->timeline.tick);
        }
    }
}

int roster_seat_number(const struct match *match, const struct world *world,
                       const struct match_player *player)
{
    int vehicle;
    int seat;
    return world_find_seat(world, match_index_of(match, player), &vehicle, &seat) ? seat + 1 : 0;
}

void roster_remove(struct match *match, struct match_player *player, bool is_excused)
{
    player->tally.left_seat_number =
        roster_seat_number(match, timeline_now(&match->timeline), player);
    roster_set_presence(match, player, PRESENCE_LEFT);
    if (player_is_bot(player)) {
        match->published.bots--;
    }

    /* One who took part keeps the slot until the round's result has been made. */
    player->used = player->tally.took_part;
    player->tally.is_excused = player->tally.is_excused || is_excused;
    player->tally.left_tick = match->timeline.tick + 1;
}
