#include "room/catalog/faction_file.h"

#include "base/text.h"

static const struct setting keys[] = {
    {SETTING_AT(struct faction, name), SETTING_TEXT},
    {SETTING_AT(struct faction, motto), SETTING_TEXT, ""},
};

bool faction_file_compile(struct ruleset *rules, const struct document *document,
                          struct error *error)
{
    const struct section *section =
        document_sole_section(document, "faction", rules->faction_count, MAX_FACTIONS, error);
    if (section == NULL) {
        return false;
    }

    struct faction *faction = &rules->factions[rules->faction_count++];
    TEXT_COPY(faction->id, document->asset->id);
    return section_read(section, &(struct setting_table){keys, COUNT_OF(keys)}, faction, NULL,
                        error);
}
