/* The shard's public settings and its assets, which it stores for hulldown-web. */
#pragma once

#include "proto/message.h"
#include "room/catalog/catalog.h"
#include "shardd/store/sql.h"

struct shard_facts {
    bool is_private;
    bool has_war;
    int32_t season_days;
    int32_t port;
    char name[NAME_SIZE];
    char motd[NOTICE_SIZE];
    char public_address[NOTICE_SIZE];
    char operator_contact[NOTICE_SIZE];
    uint8_t assets[ASSET_HASH_SIZE]; /* their sum */
};

/* False if there are none. */
bool facts_read(struct database *database, struct shard_facts *facts);
bool facts_are_stored(struct database *database, const struct shard_facts *facts);

/* In a transaction. The files are those whose sum the facts have. */
void facts_write(struct database *database, const struct shard_facts *facts,
                 const struct asset_set *files);

/* To be freed, or NULL. */
struct catalog *facts_read_catalog(struct database *database, struct error *error);
