#include "tests/sim/season/season.h"

#include "base/clock.h"
#include "room/sim/arena/random.h"
#include "tests/sim/season/odds.h"
#include "tests/support/test.h"

enum {
    /* Time passes in turns, each a battle and its results screen. */
    TURN_S = 270,
    TURNS_IN_DAY = S_PER_DAY / TURN_S,
    TURNS_IN_HOUR = TURNS_IN_DAY / 24,

    MOST_PEOPLE = 200,
    NO_ROOM = -1,
    NO_VISIT = -1,

    VISIT_PERCENT = 60, /* of days */
    LONGEST_VISIT = 11, /* battles */
    USUAL_HOUR = 19,
    FAR_AWAY_PERCENT = 30,   /* of people, whose evening may be at any hour */
    OWN_SIDE_PERCENT = 30,   /* of people, who ignore the suggested side */
    OWN_REGION_PERCENT = 30, /* of visits, in which they pick a region */
    NOVICE_PERCENT = 30,
    SKILLED_PERCENT = 20,

    /* As the shard weighs the people in a battle. */
    APPEAL_PER_ALLY = 2,
    APPEAL_PER_OPPONENT = 3,
};

struct person {
    int side;
    enum bot_skill skill;
    int hour;
    int arrival; /* today's turn, or NO_VISIT */
    int room;
    int battles_left;
};

struct battle_room {
    int region;
    int defender;
    int people[TEAM_SIDES]; /* it is unused while it has none */
};

struct season {
    const struct campaign *campaign;
    struct population population;
    uint64_t random;
    struct war_map map;
    struct season_record record;

    struct person people[MOST_PEOPLE];
    struct battle_room rooms[MOST_PEOPLE];
    int room_count;
};

static bool happens(struct season *season, int percent)
{
    return random_between(&season->random, 0, 99) < percent;
}

static enum bot_skill draw_skill(struct season *season)
{
    int draw = random_between(&season->random, 0, 99);
    if (draw < SKILLED_PERCENT || season->population.is_skilled) {
        return BOT_HARD;
    }
    return draw < SKILLED_PERCENT + NOVICE_PERCENT ? BOT_EASY : BOT_NORMAL;
}

static void enlist_people(struct season *season)
{
    int enlisted[TEAM_SIDES] = {0};
    for (int i = 0; i < season->population.people; i++) {
        struct person *person = &season->people[i];
        int fewer = enlisted[0] < enlisted[1] ? 0 : 1;
        bool chooses = enlisted[0] == enlisted[1] || happens(season, OWN_SIDE_PERCENT);
        person->side = chooses ? random_between(&season->random, 0, 1) : fewer;
        person->skill = draw_skill(season);
        person->hour =
            happens(season, FAR_AWAY_PERCENT) ? random_between(&season->random, 0, 23) : USUAL_HOUR;
        person->room = NO_ROOM;
        enlisted[person->side]++;
    }
}

/* Within two hours of the usual one. */
static void plan_day(struct season *season)
{
    for (int i = 0; i < season->population.people; i++) {
        struct person *person = &season->people[i];
        int turn = person->hour * TURNS_IN_HOUR +
                   random_between(&season->random, -2 * TURNS_IN_HOUR, 2 * TURNS_IN_HOUR);
        person->arrival =
            happens(season, VISIT_PERCENT) ? (turn + TURNS_IN_DAY) % TURNS_IN_DAY : NO_VISIT;
    }
}

/* Of equals, one that borders on `near`. */
static int weakest_enemy_region(const struct season *season, int side, int near)
{
    const struct war_map *map = &season->map;
    region_set targets =
        war_map_front(map, season->campaign) & war_map_regions_of(map, other_side(side));
    region_set beside = near != NO_REGION ? season->campaign->regions[near].neighbours : 0;
    int weakest = NO_REGION;
    int least = INT32_MAX;
    for (int i = 0; i < map->region_count; i++) {
        int weight = 2 * map->holds[i] + ((beside & region_bit(i)) != 0 ? 0 : 1);
        if ((targets & region_bit(i)) != 0 && weight < least) {
            weakest = i;
            least = weight;
        }
    }
    return weakest;
}

static int any_front_region(struct season *season)
{
    region_set front = war_map_front(&season->map, season->campaign);
    int region;
    do {
        region = random_between(&season->random, 0, season->map.region_count - 1);
    } while ((front & region_bit(region)) == 0);
    return region;
}

/* `region` may be NO_REGION, for any. */
static int fullest_room(const struct season *season, int side, int region)
{
    int best = NO_ROOM;
    int best_appeal = 0;
    for (int i = 0; i < season->room_count; i++) {
        const struct battle_room *room = &season->rooms[i];
        int appeal = APPEAL_PER_ALLY * room->people[side] +
                     APPEAL_PER_OPPONENT * room->people[other_side(side)];
        if (appeal > best_appeal && room->people[side] < VEHICLES_A_SIDE &&
            (region == NO_REGION || region == room->region)) {
            best = i;
            best_appeal = appeal;
        }
    }
    return best;
}

static bool is_used(const struct battle_room *room)
{
    return room->people[0] + room->people[1] > 0;
}

static void stake(const struct season *season, struct battle_room *room, int region)
{
    room->region = region;
    room->defender = war_map_owner(&season->map, region);
}

static int open_room(struct season *season, int region)
{
    int index = 0;
    while (is_used(&season->rooms[index])) {
        index++;
    }
    season->room_count = MAX(season->room_count, index + 1);
    stake(season, &season->rooms[index], region);
    return index;
}

static void arrive(struct season *season, struct person *person)
{
    int region = happens(season, OWN_REGION_PERCENT) ? any_front_region(season) : NO_REGION;
    person->room = fullest_room(season, person->side, region);
    if (person->room == NO_ROOM) {
        person->room = open_room(
            season,
            region != NO_REGION ? region : weakest_enemy_region(season, person->side, NO_REGION));
    }
    person->battles_left = random_between(&season->random, 1, LONGEST_VISIT);
    season->rooms[person->room].people[person->side]++;
}

/* A room stays until its region is settled. Then the side with more people attacks the next. */
static void follow_front(const struct season *season, struct battle_room *room)
{
    const struct war_map *map = &season->map;
    int attacker = other_side(room->defender);
    if ((war_map_front(map, season->campaign) & region_bit(room->region)) != 0 &&
        war_map_owner(map, room->region) == room->defender &&
        (room->people[attacker] > 0 || map->holds[room->region] < FULL_HOLD)) {
        return;
    }

    int side = room->people[attacker] >= room->people[room->defender] ? attacker : room->defender;
    stake(season, room, weakest_enemy_region(season, side, room->region));
}

static void note_battle(struct season *season, const struct war_move *move, enum war_effect effect)
{
    struct season_record *record = &season->record;
    int64_t age_s = move->time_s - season->map.started_s;
    record->battles++;
    if (!move->is_against_bots) {
        record->battles_between_people++;
    }
    if (effect == WAR_TAKEN || effect == WAR_SEASON_ENDED) {
        record->captures++;
    }
    if (age_s < S_PER_DAY) {
        record->captures_in_first_day = record->captures;
    }
    if (effect == WAR_SEASON_ENDED) {
        record->is_conquest = true;
        record->days = (double)age_s / S_PER_DAY;
    }
}

static void fight(struct season *season, int room, int64_t time_s)
{
    struct squad squads[TEAM_SIDES] = {0};
    for (int i = 0; i < season->population.people; i++) {
        struct person *person = &season->people[i];
        if (person->room == room) {
            squads[person->side].skills[squads[person->side].people++] = person->skill;
        }
    }

    int region = season->rooms[room].region;
    double odds = odds_of_first_side(season->campaign, region, squads);
    struct war_move move = war_move_for_battle(season->campaign, 1, region, SEASON_DAYS, time_s);
    move.winner = (double)random_next(&season->random) < odds * (double)UINT64_MAX ? 0 : 1;
    move.is_against_bots = squads[0].people == 0 || squads[1].people == 0;

    /* Until its first battle the map is only a preview, which no move is made on. */
    if (season->record.battles == 0) {
        season->map = (struct war_map){0};
    }
    struct war_map before;
    note_battle(season, &move, war_map_apply(&season->map, &move, &before));
}

static void come_and_go(struct season *season, int turn_of_day)
{
    for (int i = 0; i < season->population.people; i++) {
        struct person *person = &season->people[i];
        if (person->room != NO_ROOM && --person->battles_left == 0) {
            season->rooms[person->room].people[person->side]--;
            person->room = NO_ROOM;
        }
        if (person->room == NO_ROOM &&
            (person->arrival == turn_of_day || season->population.is_tireless)) {
            arrive(season, person);
        }
    }
}

/* The rooms all fight at once, so a region may fall while another battle for it goes on. */
static void play_turn(struct season *season, int64_t turn)
{
    if (turn % TURNS_IN_DAY == 0) {
        plan_day(season);
    }
    come_and_go(season, (int)(turn % TURNS_IN_DAY));

    for (int i = 0; i < season->room_count; i++) {
        if (is_used(&season->rooms[i])) {
            follow_front(season, &season->rooms[i]);
        }
    }
    for (int i = 0; i < season->room_count && !season->map.is_over; i++) {
        if (is_used(&season->rooms[i])) {
            fight(season, i, turn * TURN_S);
        }
    }
}

struct season_record season_play(const struct campaign *campaign, struct population population,
                                 uint64_t seed)
{
    assert_between(population.people, 1, MOST_PEOPLE);
    struct season season = {campaign, population, seed, war_map_fresh(campaign, 1),
                            .record.days = SEASON_DAYS};
    enlist_people(&season);

    for (int64_t turn = TURNS_IN_DAY; !season.map.is_over; turn++) {
        if (season.record.battles > 0 && turn * TURN_S >= season.map.ends_s) {
            struct war_move deadline = {MOVE_DEADLINE, .season = 1, .time_s = turn * TURN_S};
            struct war_map before;
            war_map_apply(&season.map, &deadline, &before);
        } else {
            play_turn(&season, turn);
        }
    }

    season.record.winner = season.map.winner;
    return season.record;
}
