#include "client/bot/news_lines.h"

#include "base/macros.h"
#include "base/name.h"
#include "client/bot/measure.h"
#include "client/match/standings.h"

/* A later shard may have more values than there are names for. */
#define NAME_IN(names, value) ((value) < COUNT_OF(names) ? (names)[value] : "unknown")

static json_t *describe_player(const struct play *play, const struct roster_entry *entry)
{
    static const char *const presences[] = {[PRESENCE_PLAYING] = "playing",
                                            [PRESENCE_WAITING] = "waiting",
                                            [PRESENCE_DROPPED] = "dropped",
                                            [PRESENCE_LEFT] = "left"};
    const struct world *world = play->prediction.confirmed;
    int vehicle;
    int seat;
    bool is_seated = world_find_seat(world, (player_index)entry->score.player, &vehicle, &seat);

    /* clang-format off */
    return json_pack("{ss sb sb ss so so si si si}",
        "name", entry->name,
        "bot", entry->bot,
        "program", entry->program,
        "presence", NAME_IN(presences, entry->presence),
        "vehicle", measure_index(is_seated ? vehicle : -1),
        "side", measure_index(is_seated ? world->vehicles[vehicle].side : NO_SIDE),
        "wins", entry->score.wins,
        "frags", entry->score.frags,
        "deaths", entry->score.deaths);
    /* clang-format on */
}

static json_t *describe_players(const struct play *play)
{
    const struct roster_entry *standings[MAX_PLAYERS];
    int count = standings_all(play, standings);
    json_t *players = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(players, describe_player(play, standings[i]));
    }
    return players;
}

json_t *news_players_line(const struct play *play)
{
    return json_pack("{ss so}", "type", "players", "players", describe_players(play));
}

json_t *news_refusal_line(const char *type, int refusal, const char *text)
{
    const char *reason = refusal < REFUSAL_COUNT ? refusal_name((enum refusal)refusal) : "UNKNOWN";
    return json_pack("{ss ss? ss}", "type", type, "reason", refusal != REFUSAL_NONE ? reason : NULL,
                     "text", text);
}

static json_t *describe_chat(const struct chat_line *line)
{
    if (line->deletes != 0) {
        return json_pack("{ss sI}", "type", "unsaid", "id", (json_int_t)line->deletes);
    }
    struct name_label sender = name_label(line->sender, line->program);
    return json_pack("{ss ss sb ss ss sI sI}", "type", "chat", "sender", sender.text, "program",
                     line->program, "text", line->text, "channel", chat_channel_name(line->channel),
                     "id", (json_int_t)line->id, "time", (json_int_t)line->time);
}

static json_t *describe_hit(const struct hit *hit)
{
    /* clang-format off */
    return json_pack("{ss si so si sf sb}",
        "type", "hit",
        "victim", hit->victim,
        "by", measure_index(hit->actor),
        "damage", hit->damage,
        "heading", measure_degrees(hit->heading),
        "bounced", hit->bounced);
    /* clang-format on */
}

static json_t *describe_loss(const struct ruleset *rules, const struct loss *loss)
{
    static const char *const causes[] = {[CAUSE_WEAPON] = "weapon",
                                         [CAUSE_AGROUND] = "aground",
                                         [CAUSE_COLLISION] = "collision",
                                         [CAUSE_VOLCANO] = "volcano"};
    bool has_weapon = loss->cause == CAUSE_WEAPON && loss->weapon <= rules->weapon_count;

    /* clang-format off */
    return json_pack("{ss si so ss ss? so so}",
        "type", "loss",
        "victim", loss->victim,
        "by", measure_index(loss->actor),
        "cause", NAME_IN(causes, loss->cause),
        "weapon", has_weapon ? rules->weapons[loss->weapon].id : NULL,
        "x", loss->unseen ? json_null() : json_real(loss->x),
        "y", loss->unseen ? json_null() : json_real(loss->y));
    /* clang-format on */
}

static json_t *describe_round(const struct play *play, const struct round_over *over)
{
    bool has_won = false;
    json_t *winners = json_array();
    for (int i = 0; i < over->winners_count; i++) {
        int player = over->winners[i].player;
        json_array_append_new(winners, json_string(play->players[player].entry.name));
        has_won = has_won || player == play_own_player(play);
    }

    /* clang-format off */
    return json_pack("{ss si sb so so s[ii] so}",
        "type", "round_over",
        "round", over->round,
        "won", has_won,
        "winners", winners,
        "winning_side", measure_index(over->winning_side - 1),
        "side_scores", over->side_scores.first, over->side_scores.second,
        "players", describe_players(play));
    /* clang-format on */
}

static json_t *describe_ending(const struct play *play, const struct match_over *over)
{
    static const char *const kinds[] = {[AWARD_FRAGS] = "frags",
                                        [AWARD_DAMAGE] = "damage",
                                        [AWARD_AIM] = "aim",
                                        [AWARD_ZONES] = "zones"};
    json_t *awards = json_array();
    for (const struct award *award = over->awards; award < over->awards + over->awards_count;
         award++) {
        json_array_append_new(awards, json_pack("{ss ss si}", "kind", NAME_IN(kinds, award->kind),
                                                "name", play->players[award->player].entry.name,
                                                "amount", award->amount));
    }
    return json_pack("{ss so so}", "type", "match_over", "players", describe_players(play),
                     "awards", awards);
}

static json_t *describe_match_news(const struct play *play, const struct message *message)
{
    switch (message->type) {
    case MESSAGE_HIT:
        return describe_hit(&message->hit);
    case MESSAGE_LOSS:
        return describe_loss(play->prediction.arena.rules, &message->loss);
    case MESSAGE_ROUND_OVER:
        return describe_round(play, &message->round_over);
    case MESSAGE_MATCH_OVER:
        return describe_ending(play, &message->match_over);
    default:
        return NULL;
    }
}

json_t *news_line(const struct client *client, const struct message *message)
{
    if (message->type == MESSAGE_CHAT) {
        return describe_chat(&message->chat_line);
    }
    return client->play != NULL ? describe_match_news(client->play, message) : NULL;
}
