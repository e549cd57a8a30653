#include "tests/support/script.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/json.h"

enum {
    STEP_MS = 10,
    /* For a world that was made after the last line took effect. */
    NEXT_WORLD_MS = 150,
};

static void close_script(void *thing)
{
    struct script *script = thing;
    script->peer->client->config.observer = NULL;
    close(script->bridge.reporter.writer.fd);
    bridge_close(&script->bridge);
    fclose(script->output);
    json_decref(script->latest);
}

static void advance(struct script *script)
{
    bridge_advance(&script->bridge, script->peer->rig->now_ms);
    line_writer_flush(&script->bridge.reporter.writer);

    char *text = NULL;
    size_t size = 0;
    clearerr(script->output);
    while (getline(&text, &size, script->output) > 0) {
        json_t *line = json_loads(text, 0, NULL);
        assert_non_null(line);
        json_object_set_new(script->latest, json_get_text(line, "type"), line);
    }
    free(text);
}

void script_run(struct script *script, int64_t ms)
{
    for (; ms > 0; ms -= STEP_MS) {
        rig_run(script->peer->rig, STEP_MS);
        struct script *each = script;
        do {
            advance(each);
            each = each->next;
        } while (each != script);
    }
}

static void step_before(struct script *script, int64_t deadline_ms, const char *awaited)
{
    if (script->peer->rig->now_ms >= deadline_ms) {
        fail_msg("%s waited in vain for %s", script->peer->config.name, awaited);
    }
    script_run(script, STEP_MS);
}

struct script *script_start(struct rig *rig, struct script *company, const char *name,
                            struct destination destination)
{
    const char *path = test_write(test_text("%s.lines", name), "");
    struct script *script = test_alloc(sizeof *script);
    *script = (struct script){.peer = rig_add(rig, name),
                              .output = fopen(path, "re"),
                              .latest = json_object(),
                              .next = company != NULL ? company->next : script};
    if (company != NULL) {
        company->next = script;
    }

    script->peer->config.kind = CLIENT_KIND_PROGRAM;
    peer_connect(script->peer);
    bridge_open(&script->bridge, script->peer->client, &destination,
                open(path, O_WRONLY | O_CLOEXEC));
    test_defer(close_script, script);

    int64_t deadline_ms = rig->now_ms + RIG_PATIENCE_MS;
    while (script->bridge.stage == BRIDGE_ENTERING) {
        step_before(script, deadline_ms, "a room");
    }
    return script;
}

void script_try(struct script *script, const char *lines)
{
    struct dispatcher *dispatcher = &script->bridge.dispatcher;
    const struct peer *peer = script->peer;
    char *quoted = test_text("%s\n", lines);
    for (char *at = quoted; (at = strchr(at, '\'')) != NULL;) {
        *at = '"';
    }

    json_object_del(script->latest, "error");
    json_object_del(script->latest, "refused");
    assert_true(strlen(quoted) <= line_reader_room(&dispatcher->reader));
    line_reader_feed(&dispatcher->reader, quoted, strlen(quoted));

    int64_t deadline_ms = peer->rig->now_ms + RIG_PATIENCE_MS;
    while (dispatcher->reader.size > 0 ||
           !dispatcher_is_settled(dispatcher, peer->client, peer->rig->now_ms)) {
        step_before(script, deadline_ms, lines);
    }
    script_run(script, NEXT_WORLD_MS);
}

void script_tell(struct script *script, const char *lines)
{
    script_try(script, lines);
    assert_string_equal(script_text(script, "error"), "");
    assert_string_equal(script_text(script, "refused"), "");
}

const json_t *script_find(const struct script *script, const char *path)
{
    const json_t *value = script->latest;
    for (char *rest = test_text("%s", path); rest != NULL;) {
        const char *key = strsep(&rest, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(key, NULL, 10))
                                     : json_object_get(value, key);
    }
    return value;
}

double script_number(const struct script *script, const char *path)
{
    const json_t *value = script_find(script, path);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

const char *script_text(const struct script *script, const char *path)
{
    const json_t *value = script_find(script, path);
    if (value == NULL || json_is_string(value)) {
        return test_text("%s", value != NULL ? json_string_value(value) : "");
    }

    char *json = json_dumps(value, JSON_ENCODE_ANY);
    const char *text = test_text("%s", json);
    free(json);
    return text;
}

void script_await(struct script *script, const char *path, const char *text)
{
    int64_t deadline_ms = script->peer->rig->now_ms + RIG_PATIENCE_MS;
    while (strcmp(script_text(script, path), text) != 0) {
        step_before(script, deadline_ms, test_text("%s to be %s", path, text));
    }
}
