#include "room/catalog/vehicle_file.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "room/catalog/lookup.h"
#include "room/sim/world.h"

static const char *const theatres[] = {"sea", "land", NULL};

#define KEY(member) SETTING_AT(struct preset, member)
static const struct setting vehicle_keys[] = {
    {KEY(name), SETTING_TEXT},
    {KEY(theatre), SETTING_CHOICE, "sea", .choices = theatres},
    {KEY(armour_front), SETTING_NUMBER, "0", 0, 100},
    {KEY(armour_side), SETTING_NUMBER, "0", 0, 100},
    {KEY(armour_rear), SETTING_NUMBER, "0", 0, 100},
    {KEY(top_speed), SETTING_NUMBER, NULL, 1, 400, UNIT_PER_S},
    {KEY(astern_percent), SETTING_NUMBER, "80", 0, 100},
    {KEY(acceleration), SETTING_NUMBER, NULL, 1, 2000, 1},
    {KEY(turn_rate), SETTING_NUMBER, NULL, 1, 720, 1},
    {KEY(hit_points), SETTING_NUMBER, "100", 1, 10000},
    {KEY(mine_limit), SETTING_NUMBER, "4", 1, SHOTS_PER_VEHICLE},
};
#undef KEY

#define KEY(member) SETTING_AT(struct mount_design, member)
static const struct setting mount_keys[] = {
    {KEY(name), SETTING_TEXT},
    {KEY(reloads), SETTING_SWITCH, "no"},
    {KEY(facing), SETTING_NUMBER, "0", -360, 360, DEGREE},
    {KEY(length), SETTING_NUMBER, "0", 0, 200, UNIT},
    {KEY(slack), SETTING_NUMBER, "0", 0, 45, DEGREE},
};
#undef KEY

#define KEY(member) SETTING_AT(struct seat_design, member)
static const struct setting seat_keys[] = {
    {KEY(name), SETTING_TEXT},
    {KEY(drives), SETTING_SWITCH, "no"},
    {KEY(marks), SETTING_SWITCH, "no"},
    {KEY(traverse), SETTING_NUMBER, "0", 0, 720, 1},
    {KEY(sight), SETTING_NUMBER, "420", 50, 3000, UNIT},
};

static bool read_hull(struct preset *preset, const struct section *section, struct error *error)
{
    struct list list;
    if (!section_list(section, "hull", 1, MAX_HULL_CIRCLES, &list, error)) {
        return false;
    }

    for (int i = 0; i < list.count; i++) {
        int32_t values[3];
        if (!section_lengths(section, &list, i, "forward right radius", values, 3, error)) {
            return false;
        }
        if (values[2] < UNIT) {
            return SECTION_FAIL(section, list.line, error,
                                "a hull circle's radius must be at least 1");
        }

        struct circle circle = {{values[0], values[1]}, values[2]};
        int32_t reach = point_distance((struct point){0, 0}, circle.centre) + circle.radius;
        preset->hull[preset->hull_count++] = circle;
        preset->bounding_radius = MAX(preset->bounding_radius, reach);
    }
    return true;
}

static bool read_points(const struct section *section, const struct list *list,
                        struct point *points, struct error *error)
{
    for (int i = 0; i < list->count; i++) {
        int32_t values[2];
        if (!section_lengths(section, list, i, "forward right", values, 2, error)) {
            return false;
        }
        points[i] = (struct point){values[0], values[1]};
    }
    return true;
}

static bool read_body(struct preset *preset, const struct section *section, struct error *error)
{
    static const struct setting_table table = {vehicle_keys, COUNT_OF(vehicle_keys)};
    static const char *const own_keys[] = {"hull", "outline", "faction", NULL};

    struct list outline;
    if (!section_read(section, &table, preset, own_keys, error) ||
        !read_hull(preset, section, error) ||
        !section_list(section, "outline", 3, MAX_OUTLINE_POINTS, &outline, error)) {
        return false;
    }

    preset->outline_count = outline.count;
    return read_points(section, &outline, preset->outline, error);
}

static bool read_faction(const struct ruleset *rules, struct preset *preset,
                         const struct section *section, struct error *error)
{
    struct list list;
    if (!section_list(section, "faction", 0, 1, &list, error)) {
        return false;
    }

    preset->faction = list.count > 0 ? catalog_find_faction(rules, list.items[0]) : NO_FACTION;
    return list.count == 0 || preset->faction != NO_FACTION ||
           SECTION_FAIL(section, list.line, error,
                        "expected a faction, but there is no factions/%s.ini", list.items[0]);
}

static bool read_mount(const struct ruleset *rules, struct preset *preset,
                       const struct section *section, struct error *error)
{
    static const struct setting_table table = {mount_keys, COUNT_OF(mount_keys)};
    static const char *const own_keys[] = {"at", "weapons", NULL};

    if (preset->mount_count == MAX_MOUNTS) {
        return SECTION_FAIL(section, section->entries[0].line, error,
                            "a vehicle has at most %d mounts", MAX_MOUNTS);
    }

    struct mount_design *mount = &preset->mounts[preset->mount_count++];
    struct list list;
    TEXT_COPY(mount->id, section->id);
    mount->seat = -1;
    if (!section_read(section, &table, mount, own_keys, error) ||
        !section_list(section, "at", 0, 1, &list, error) ||
        !read_points(section, &list, &mount->at, error) ||
        !section_list(section, "weapons", 1, WEAPONS_PER_MOUNT, &list, error)) {
        return false;
    }

    for (int i = 0; i < list.count; i++) {
        mount->weapons[i] = catalog_find_weapon(rules, list.items[i]);
        if (mount->weapons[i] == WEAPON_NONE) {
            return SECTION_FAIL(section, list.line, error,
                                "expected a weapon, but there is no weapons/%s.ini", list.items[i]);
        }
    }
    return true;
}

static int find_mount(const struct preset *preset, const char *id)
{
    for (int i = 0; i < preset->mount_count; i++) {
        if (strcasecmp(preset->mounts[i].id, id) == 0) {
            return i;
        }
    }
    return -1;
}

static bool read_seat(struct preset *preset, const struct section *section, struct error *error)
{
    static const struct setting_table table = {seat_keys, COUNT_OF(seat_keys)};
    static const char *const own_keys[] = {"mounts", "stands_in_for", NULL};

    if (preset->seat_count == MAX_SEATS) {
        return SECTION_FAIL(section, section->entries[0].line, error,
                            "a vehicle has at most %d seats", MAX_SEATS);
    }

    struct seat_design *seat = &preset->seats[preset->seat_count++];
    seat->stands_in_for = -1;
    struct list list;
    if (!section_read(section, &table, seat, own_keys, error) ||
        !section_list(section, "mounts", 0, MAX_MOUNTS, &list, error)) {
        return false;
    }

    for (int i = 0; i < list.count; i++) {
        int mount = find_mount(preset, list.items[i]);
        if (mount < 0) {
            return SECTION_FAIL(section, list.line, error,
                                "expected a mount, but there is no [mount %s]", list.items[i]);
        }
        if (preset->mounts[mount].seat >= 0) {
            return SECTION_FAIL(section, list.line, error, "[mount %s] already belongs to a seat",
                                list.items[i]);
        }
        preset->mounts[mount].seat = preset->seat_count - 1;
        seat->mounts[seat->mount_count++] = (uint8_t)mount;
    }
    return true;
}

/* The number of the seat with this id, or -1. */
static int find_seat(const struct document *document, const char *id)
{
    for (int i = 0, seat = 0; i < document->section_count; i++) {
        if (strcmp(document->sections[i].kind, "seat") != 0) {
            continue;
        }
        if (strcasecmp(document->sections[i].id, id) == 0) {
            return seat;
        }
        seat++;
    }
    return -1;
}

static bool read_stand_in(struct preset *preset, const struct document *document,
                          const struct section *section, struct error *error)
{
    struct seat_design *seat = &preset->seats[find_seat(document, section->id)];
    struct list list;
    if (!section_list(section, "stands_in_for", 0, 1, &list, error)) {
        return false;
    }

    seat->stands_in_for = list.count > 0 ? find_seat(document, list.items[0]) : -1;
    if (list.count > 0 &&
        (seat->stands_in_for < 0 || preset->seats[seat->stands_in_for].traverse == 0)) {
        return SECTION_FAIL(section, list.line, error,
                            "expected a seat with a turret, which [seat %s] is not", list.items[0]);
    }
    return list.count == 0 || (seat->mount_count == 0 && seat->traverse == 0) ||
           SECTION_FAIL(section, list.line, error,
                        "a seat that stands in has no mounts or turret of its own");
}

static bool check_crew(const struct preset *preset, const struct section *seat, struct error *error)
{
    for (int i = 0; i < preset->mount_count; i++) {
        if (preset->mounts[i].seat < 0) {
            return SECTION_FAIL(seat, seat->entries[0].line, error,
                                "no seat has '%s' among its mounts", preset->mounts[i].id);
        }
    }

    bool has_driver = false;
    for (int i = 0; i < preset->seat_count; i++) {
        if (preset->seats[i].drives) {
            has_driver = true;
        }
    }
    return has_driver ||
           SECTION_FAIL(seat, seat->entries[0].line, error, "no seat has 'drives = yes'");
}

static bool read_parts(const struct ruleset *rules, struct preset *preset,
                       const struct document *document, struct error *error)
{
    for (int i = 0; i < document->section_count; i++) {
        const struct section *section = &document->sections[i];
        if (strcmp(section->kind, "mount") == 0 && !read_mount(rules, preset, section, error)) {
            return false;
        }
    }

    /* Seats name mounts, wherever those stand in the file. */
    for (int i = 0; i < document->section_count; i++) {
        const struct section *section = &document->sections[i];
        if (strcmp(section->kind, "seat") == 0 && !read_seat(preset, section, error)) {
            return false;
        }
    }
    for (int i = 0; i < document->section_count; i++) {
        const struct section *section = &document->sections[i];
        if (strcmp(section->kind, "seat") == 0 &&
            !read_stand_in(preset, document, section, error)) {
            return false;
        }
    }

    const struct section *seat = document_require(document, "seat", error);
    return seat != NULL && check_crew(preset, seat, error);
}

bool vehicle_file_compile(struct ruleset *rules, const struct document *document,
                          struct error *error)
{
    static const char *const sections[] = {"vehicle", "mount", "seat", NULL};
    if (!document_allow_only(document, sections, error)) {
        return false;
    }

    const struct section *section = document_require(document, "vehicle", error);
    if (section == NULL) {
        return false;
    }
    if (rules->preset_count == MAX_PRESETS) {
        return SECTION_FAIL(section, 1, error, "there can be at most %d vehicles", MAX_PRESETS);
    }

    struct preset *preset = &rules->presets[rules->preset_count++];
    TEXT_COPY(preset->id, document->asset->id);
    return read_body(preset, section, error) && read_faction(rules, preset, section, error) &&
           read_parts(rules, preset, document, error);
}
