/* Which names may be one person's: those that share a key, or have lately shared an address. */
#pragma once

#include "shardd/store/sql.h"

enum {
    ADDRESS_HASH_SIZE = 25,
    MAX_ADDRESSES_PER_NAME = 8,
    MAX_LISTED_ALTS = 200,
};

void alts_note_address(struct database *database, int64_t account, const char *hash, int64_t now_s);

/* [{name, shares, last_seen, note}], with those that share a key first. */
json_t *alts_read(struct database *database, int64_t account);

/* The second forgets some of the addresses that were last seen before that. */
bool alts_exist_before(struct database *database, int64_t before_s);
void alts_expire(struct database *database, int64_t before_s, int most);
