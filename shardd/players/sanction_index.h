/* Finds the few sanctions that may cover someone, so that a login doesn't read them all. It holds
 * only hashes and positions, so the caller checks each that it is offered. */
#pragma once

#include "shardd/records/sanction.h"

struct sanction_index *sanction_index_new(const struct sanctions *sanctions);
void sanction_index_free(struct sanction_index *index);

/* Each calls `visit` with the position of every sanction that may have that target, that key, or a
 * network around that address. A NULL index has none. */
typedef void sanction_visitor(void *context, int position);
void sanction_index_visit_target(const struct sanction_index *index, const char *target,
                                 sanction_visitor *visit, void *context);
void sanction_index_visit_key(const struct sanction_index *index, const uint8_t key[KEY_SIZE],
                              sanction_visitor *visit, void *context);
void sanction_index_visit_address(const struct sanction_index *index, const uint8_t ip[IP_SIZE],
                                  sanction_visitor *visit, void *context);
