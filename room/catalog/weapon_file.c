#include "room/catalog/weapon_file.h"

#include "base/text.h"

static const char *const launches[] = {"fired", "dropped", "called", NULL};
static const char *const actions[] = {"contact", "fuse", "smoke", "decoy", NULL};
static const char *const guidances[] = {"none", "homing", "ambush", NULL};

#define KEY(member) SETTING_AT(struct weapon, member)
static const struct setting keys[] = {
    {KEY(name), SETTING_TEXT},
    {KEY(abbreviation), SETTING_TEXT},
    {KEY(launch), SETTING_CHOICE, "fired", .choices = launches},
    {KEY(guidance), SETTING_CHOICE, "none", .choices = guidances},
    {KEY(load_time), SETTING_NUMBER, NULL, 0, 60, TICKS_PER_S},
    {KEY(lifetime), SETTING_NUMBER, "0", 0, 600, TICKS_PER_S},
    {KEY(speed), SETTING_NUMBER, "0", 0, 1000, UNIT_PER_S},
    {KEY(turn_rate), SETTING_NUMBER, "0", 0, 720, 1},
    {KEY(seek_range), SETTING_NUMBER, "2000", 1, 10000, UNIT},
    {KEY(radius), SETTING_NUMBER, "3", 0, 100, UNIT},
    {KEY(damage), SETTING_NUMBER, NULL, 0, 10000},
    {KEY(piercing), SETTING_NUMBER, "0", 0, 100},
    {KEY(action), SETTING_CHOICE, "contact", .choices = actions},
    {KEY(blast_radius), SETTING_NUMBER, "0", 0, 400, UNIT},
    {KEY(reach), SETTING_NUMBER, "800", 1, 5000, UNIT},
};
static const struct setting_table table = {keys, COUNT_OF(keys)};

static bool check_action(const struct weapon *weapon, const struct section *section,
                         struct error *error)
{
    int line = section_line(section, "action");
    if (weapon->launch == LAUNCH_CALLED &&
        (weapon->action == WEAPON_CONTACT || weapon->guidance != GUIDANCE_NONE)) {
        return SECTION_FAIL(
            section, line, error,
            "a called weapon has no guidance, and its action is fuse, smoke or decoy");
    }
    if (weapon->action != WEAPON_CONTACT && weapon->lifetime == 0) {
        return SECTION_FAIL(section, line, error, "this action needs a lifetime above 0");
    }
    if ((weapon->action == WEAPON_FUSE || weapon->action == WEAPON_SMOKE) &&
        weapon->blast_radius == 0) {
        return SECTION_FAIL(section, line, error, "this action needs a blast_radius above 0");
    }
    return true;
}

bool weapon_file_compile(struct ruleset *rules, const struct document *document,
                         struct error *error)
{
    const struct section *section =
        document_sole_section(document, "weapon", rules->weapon_count, MAX_WEAPONS, error);
    if (section == NULL) {
        return false;
    }

    struct weapon *weapon = &rules->weapons[++rules->weapon_count];
    TEXT_COPY(weapon->id, document->asset->id);
    if (!section_read(section, &table, weapon, NULL, error)) {
        return false;
    }

    if (document->mode == READ_STRICTLY && weapon->lifetime == 0 &&
        section_gives_nonzero(section, "lifetime")) {
        return SECTION_FAIL(section, section_line(section, "lifetime"), error,
                            "lifetime is too short to last a tick; write at least %.2f, or 0 for "
                            "the whole round",
                            1.0 / TICKS_PER_S);
    }

    if (weapon->speed == 0 &&
        (weapon->launch == LAUNCH_FIRED || weapon->guidance != GUIDANCE_NONE)) {
        return SECTION_FAIL(section, section_line(section, "speed"), error,
                            "a weapon that is fired or guided needs a speed above 0");
    }

    if (weapon->guidance == GUIDANCE_HOMING && weapon->launch == LAUNCH_DROPPED) {
        return SECTION_FAIL(section, section_line(section, "guidance"), error,
                            "a dropped weapon lies still, so its guidance is none or ambush");
    }
    if (weapon->guidance == GUIDANCE_HOMING && weapon->turn_rate == 0) {
        return SECTION_FAIL(section, section_line(section, "guidance"), error,
                            "a homing weapon needs a turn_rate above 0");
    }

    /* A mount fires at most once in a tick. */
    weapon->load_time = MAX(weapon->load_time, 1);
    return check_action(weapon, section, error);
}
