#include "shardd/commands/set_command.h"

#include <string.h>

#include "base/text.h"
#include "room/settings/offer.h"
#include "room/settings/room_preset.h"
#include "shardd/commands/paragraph.h"
#include "shardd/rooms/members.h"

static void list_rules(const struct chat_call *call, const struct room_settings *settings)
{
    struct paragraph paragraph = paragraph_begin(call, "Type /set KEY VALUE. Now: ", ", ");
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        char value[SETTING_TEXT_SIZE];
        setting_format(row, settings, value);
        if (room_setting_applies(row, settings)) {
            paragraph_add(&paragraph, "%s %s", row->key, value);
        }
    }
    paragraph_end(&paragraph);
}

static bool apply(const struct chat_call *call, const struct setting *row, const char *value,
                  struct error *error)
{
    struct rooms *rooms = &call->shard->rooms;
    const struct lobby *lobby = &call->player->room->lobby;
    struct room_settings settings = lobby->settings;
    if (!room_setting_applies(row, &settings)) {
        return FAIL(error, "%s means nothing with the room's other rules", row->key);
    }
    if (!setting_parse(row, &settings, value, error)) {
        return false;
    }
    if (!room_is_classic(&settings) && !lobby->rules->expansion.is_present) {
        return FAIL(error, "this shard has only the classic preset");
    }

    int32_t wanted = setting_number(row, &settings);
    struct room_settings defaults = rooms_default_settings(rooms);
    room_preset_follow_change(&settings, row, lobby->rules, &defaults, lobby->member_count);
    if (setting_number(row, &settings) != wanted) {
        return FAIL(error, "with the room's other rules, %s can be at most %d", row->key,
                    setting_number(row, &settings));
    }
    if (!offer_has_settings(lobby->rules, &settings)) {
        return FAIL(error, "the %s preset doesn't allow that", room_preset_name(settings.preset));
    }

    enum refusal refusal = members_change_settings(rooms, call->player, &settings);
    return refusal == REFUSAL_NONE || FAIL(error, "%s", refusal_text(refusal));
}

void chat_run_set(const struct chat_call *call)
{
    const struct room *room = player_own_room(call->player);
    if (room == NULL || room->lobby.owner != call->player->id) {
        chat_call_answer(call, "Only a room's owner can change its rules.");
        return;
    }

    /* "rounds 3", "rounds=3" and "rounds = 3" are all the same. */
    char key[CHAT_SIZE];
    size_t length = strcspn(call->text, " =");
    const char *value = call->text + length + strspn(call->text + length, " =");
    text_clean(key, sizeof key, call->text, length);
    if (value[0] == '\0') {
        list_rules(call, &room->lobby.settings);
        return;
    }

    struct error error;
    const struct setting *row = setting_find(&room_settings_table, key, &error);
    if (row == NULL || !apply(call, row, value, &error)) {
        chat_call_answer(call, "Not changed: %s", error.text);
        return;
    }

    char now[SETTING_TEXT_SIZE];
    setting_format(row, &room->lobby.settings, now);
    chat_call_answer(call, "%s: %s.", row->help, now);
}
