#include "shardd/status/answers.h"

#include "base/text.h"

struct headcount {
    int people;
    int bots; /* the shard's own, and players' programs */
};

static struct headcount count_heads(const struct rooms *rooms)
{
    struct headcount heads = {0};
    const struct player *player;
    TAILQ_FOREACH (player, &rooms->players->all, links.all) {
        if (player->session != NULL && player->is_program) {
            heads.bots++;
        } else if (player->session != NULL) {
            heads.people++;
        }
    }

    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (!room->closed) {
            heads.bots += room_count_bots(room);
        }
    }
    return heads;
}

/* Any match comes before any lobby. */
static bool is_busier(const struct room *room, const struct room *other)
{
    if (room->lobby.running != other->lobby.running) {
        return room->lobby.running;
    }
    return lobby_count_people(&room->lobby) > lobby_count_people(&other->lobby);
}

static const char *busiest_map(const struct rooms *rooms)
{
    const struct room *busiest = NULL;
    const struct room *room;
    TAILQ_FOREACH (room, &rooms->all, links.all) {
        if (!room->closed && (busiest == NULL || is_busier(room, busiest))) {
            busiest = room;
        }
    }

    if (busiest == NULL || busiest->lobby.settings.theatre != THEATRE_LAND) {
        return "Sea";
    }
    return busiest->catalog->rules.maps[busiest->lobby.settings.map].name;
}

/* While their circle is being read, they may be about to turn out hidden. */
static bool may_be_named(const struct player *player)
{
    return player->session != NULL && !player->company.circle.is_hidden &&
           player->company.circle_state == CIRCLE_CURRENT;
}

/* Those who have been here longest, as far as they fit. */
static void list_people(struct a2s_packet *list, const struct players *players)
{
    int64_t now_s = context_wall_s(players->context);
    const struct player *player;
    TAILQ_FOREACH_REVERSE(player, &players->all, player_list, links.all)
    {
        int64_t since_s = player->visit.started_s != 0 ? player->visit.started_s : now_s;
        struct a2s_player entry = {player->name, player->record.frags, MAX(now_s - since_s, 0)};
        if (!player->is_program && may_be_named(player) && !a2s_add_player(list, &entry)) {
            return;
        }
    }
}

/* Programs by their labels, and then the rest. Returns how many fit. */
static int list_bots(struct a2s_packet *list, const struct players *players, int count)
{
    static const struct a2s_player bot = {"Bot", .online_s = A2S_BOT_SECONDS};
    int listed = 0;
    const struct player *player;
    TAILQ_FOREACH_REVERSE(player, &players->all, player_list, links.all)
    {
        struct name_label label = player_label(player);
        struct a2s_player entry = {label.text, player->record.frags, A2S_BOT_SECONDS};
        if (listed < count && player->is_program && may_be_named(player) &&
            a2s_add_player(list, &entry)) {
            listed++;
        }
    }

    while (listed < count && a2s_add_player(list, &bot)) {
        listed++;
    }
    return listed;
}

static void write_rules(struct a2s_packet *packet, const struct rooms *rooms,
                        struct headcount heads)
{
    const struct a2s_rule rules[] = {
        {"people", heads.people},
        {"all_bots", heads.bots},
        {"max_people", rooms->context->settings.max_players},
        {"rooms", rooms->count},
        {"matches", rooms->match_count},
    };
    a2s_write_rules(packet, rules, COUNT_OF(rules));
}

void answers_build(struct a2s_packet answers[A2S_TOPIC_COUNT], const struct rooms *rooms)
{
    const struct context *context = rooms->context;
    const struct settings *settings = &context->settings;
    struct headcount heads = count_heads(rooms);
    bool is_private = settings->access != ACCESS_OPEN;

    /* Lists subtract the bots from the players, and take that many of the names for bots. So bots
     * count only as far as people leave room for them, in the byte and among the names. */
    int bots = CLAMP(A2S_MAX_COUNT - heads.people, 0, heads.bots);
    a2s_begin_players(&answers[A2S_PLAYERS]);
    if (!is_private) {
        list_people(&answers[A2S_PLAYERS], rooms->players);
        bots = list_bots(&answers[A2S_PLAYERS], rooms->players, bots);
    }

    struct a2s_info info = {.players = heads.people + bots,
                            .max_players = settings->max_players + bots,
                            .bots = bots,
                            .needs_password = is_private,
                            .port = settings->port};
    TEXT_COPY(info.name, settings->name);
    TEXT_COPY(info.map, busiest_map(rooms));
    TEXT_COPY(info.version, HULLDOWN_VERSION);
    TEXT_FORMAT(info.keywords, "hulldown,%s," A2S_PEOPLE_KEYWORD "%d,matches:%d",
                shard_stage_name(context->stage), heads.people, rooms->match_count);
    a2s_write_info(&answers[A2S_INFO], &info);
    write_rules(&answers[A2S_RULES], rooms, heads);
}
