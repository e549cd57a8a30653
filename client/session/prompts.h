/* The shard's open questions to the player: a vote, an invitation, a request to be friends. They
 * are put one at a time, in that order. */
#pragma once

#include "proto/message.h"

struct open_prompt {
    struct prompt prompt;
    int64_t ends_ms;
};

/* A zeroed one is empty. */
struct prompts {
    struct open_prompt *open[PROMPT_KIND_COUNT]; /* NULL where there is none */
    int64_t settles_ms; /* until then an answer may be meant for the question before */
};

void prompts_take(struct prompts *prompts, const struct prompt *prompt, int64_t now_ms);
void prompts_close(struct prompts *prompts, enum prompt_kind kind, int64_t now_ms);
void prompts_close_lapsed(struct prompts *prompts, int64_t now_ms);

/* For a player who has got to that room by another way. */
void prompts_close_call_to(struct prompts *prompts, const char *room, int64_t now_ms);

void prompts_clear(struct prompts *prompts);

/* The one to put to the player, or NULL. */
const struct open_prompt *prompts_first(const struct prompts *prompts);
