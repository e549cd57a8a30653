#include "client/session/prompts.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    SETTLING_MS = 700
};

const struct open_prompt *prompts_first(const struct prompts *prompts)
{
    for (int kind = 0; kind < PROMPT_KIND_COUNT; kind++) {
        if (prompts->open[kind] != NULL) {
            return prompts->open[kind];
        }
    }
    return NULL;
}

void prompts_close(struct prompts *prompts, enum prompt_kind kind, int64_t now_ms)
{
    struct open_prompt *open = prompts->open[kind];
    if (open == NULL) {
        return;
    }

    bool was_first = open == prompts_first(prompts);
    free(open);
    prompts->open[kind] = NULL;
    if (was_first && prompts_first(prompts) != NULL) {
        prompts->settles_ms = now_ms + SETTLING_MS;
    }
}

void prompts_take(struct prompts *prompts, const struct prompt *prompt, int64_t now_ms)
{
    /* One of a later version's kinds still comes as a chat line. */
    if (prompt->kind >= PROMPT_KIND_COUNT) {
        return;
    }
    if (prompt->lasts_ms == 0) {
        prompts_close(prompts, (enum prompt_kind)prompt->kind, now_ms);
        return;
    }

    const struct open_prompt *first = prompts_first(prompts);
    if (first != NULL && prompt->kind <= first->prompt.kind &&
        strcmp(prompt->yes, first->prompt.yes) != 0) {
        prompts->settles_ms = now_ms + SETTLING_MS;
    }

    struct open_prompt **open = &prompts->open[prompt->kind];
    *open = *open != NULL ? *open : memory_new(1, sizeof **open);
    **open = (struct open_prompt){*prompt, now_ms + prompt->lasts_ms};
}

void prompts_close_call_to(struct prompts *prompts, const char *room, int64_t now_ms)
{
    const struct open_prompt *call = prompts->open[PROMPT_CALL];
    char command[sizeof call->prompt.yes];
    TEXT_FORMAT(command, "/room %s", room);
    if (call != NULL && strcmp(call->prompt.yes, command) == 0) {
        prompts_close(prompts, PROMPT_CALL, now_ms);
    }
}

void prompts_close_lapsed(struct prompts *prompts, int64_t now_ms)
{
    for (enum prompt_kind kind = 0; kind < PROMPT_KIND_COUNT; kind++) {
        if (prompts->open[kind] != NULL && now_ms >= prompts->open[kind]->ends_ms) {
            prompts_close(prompts, kind, now_ms);
        }
    }
}

void prompts_clear(struct prompts *prompts)
{
    for (int kind = 0; kind < PROMPT_KIND_COUNT; kind++) {
        free(prompts->open[kind]);
    }
    *prompts = (struct prompts){0};
}
