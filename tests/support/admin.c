#include "tests/support/admin.h"

#include "shardd/admin/command_run.h"
#include "shardd/admin/command_table.h"

static void keep_reply(const struct invocation *invocation, json_t *value)
{
    *(json_t **)invocation->asker.context = command_reply(invocation, value);
}

static void release_reply(void *reply)
{
    json_decref(reply);
}

json_t *rig_request(struct rig *rig, const char *line)
{
    json_t **reply = test_alloc(sizeof(json_t *));
    command_submit_request(rig->shard, &(struct asker){keep_reply, reply}, line, strlen(line));
    RUN_UNTIL(rig, *reply != NULL)
    test_defer(release_reply, *reply);
    return *reply;
}

const char *rig_command(struct rig *rig, const char *typed)
{
    const char *words[MAX_COMMAND_WORDS];
    int count = text_split_words(test_text("%s", typed), words, MAX_COMMAND_WORDS);
    json_t *request = json_array();
    test_defer(release_reply, request);
    for (int i = 0; i < count; i++) {
        json_array_append_new(request, json_string(words[i]));
    }

    char *line = json_dumps(request, 0);
    test_defer(free, line);
    char *reply = json_dumps(rig_request(rig, line), 0);
    test_defer(free, reply);
    rig_run(rig, REQUEST_SETTLES_MS);
    return reply;
}

json_t *rig_read(struct rig *rig, const char *typed)
{
    const char *words[MAX_COMMAND_WORDS];
    int count = text_split_words(test_text("%s", typed), words, MAX_COMMAND_WORDS);
    struct invocation *invocation = test_alloc(sizeof *invocation);
    assert_true(command_parse(invocation, words, count));

    invocation->database = &rig->reader;
    json_t *value = invocation->command->run(invocation);
    test_defer(release_reply, value);
    return value;
}
