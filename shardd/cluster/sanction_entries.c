#include "shardd/cluster/sanction_entries.h"

#include "shardd/cluster/outbox.h"

/* The statement takes the kind and the target. */
static void encode_with(struct database *database, const struct change *change,
                        const char *statement)
{
    const struct sanction *sanction = change->sanction;
    sql_run(database, statement,
            SQL_VALUES(SQL_TEXT(sanction_kind_name(sanction->kind)), SQL_TEXT(sanction->target)));
}

static void apply_with(const struct application *application, const char *statement)
{
    if (entry_kind_run(application, statement)) {
        application->news->has_sanctions = true;
    }
}

static void encode_sanction(struct database *database, const struct change *change)
{
    encode_with(database, change,
                OUTBOX_ADD("sanction") "target, json_object('kind', kind, 'reason', reason,"
                                       " 'made', made, 'expires', expires)"
                                       " FROM sanctions WHERE kind = ? AND target = ?");
}

static void apply_sanction(const struct application *application)
{
    apply_with(application,
               "INSERT OR REPLACE INTO sanctions VALUES"
               " (?2 ->> 'kind', ?1, ?2 ->> 'reason', ?2 ->> 'made', ?2 ->> 'expires')");
}

static void encode_sanction_keys(struct database *database, const struct change *change)
{
    encode_with(database, change,
                OUTBOX_ADD("sanction keys") "target, json_object('kind', kind, 'keys', keys)"
                                            " FROM sanction_keys WHERE kind = ? AND target = ?");
}

static void apply_sanction_keys(const struct application *application)
{
    apply_with(application,
               "INSERT OR REPLACE INTO sanction_keys SELECT kind, target, ?2 ->> 'keys'"
               " FROM sanctions WHERE target = ?1 AND kind = ?2 ->> 'kind'");
}

static void encode_sanction_gone(struct database *database, const struct change *change)
{
    encode_with(database, change, OUTBOX_ADD("sanction gone") "?2, json_object('kind', ?1)");
}

static void apply_sanction_gone(const struct application *application)
{
    apply_with(application, "DELETE FROM sanctions WHERE target = ?1 AND kind = ?2 ->> 'kind'");
}

const struct entry_kind sanction_entry = {"sanction", encode_sanction, apply_sanction,
                                          .erase = entry_kind_erase_whole};
const struct entry_kind sanction_keys_entry = {
    "sanction keys", encode_sanction_keys, apply_sanction_keys, .erase = entry_kind_erase_whole};
const struct entry_kind sanction_gone_entry = {
    "sanction gone", encode_sanction_gone, apply_sanction_gone, .erase = entry_kind_erase_whole};
