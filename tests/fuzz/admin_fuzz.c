/* Lines for a shard with a match running: on its admin socket, in an admin's chat, and at shardctl.
 */
#include "base/process/report.h"
#include "base/text.h"
#include "shardd/admin/command_table.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/admin.h"
#include "tests/support/peer.h"

enum {
    MAX_LINES = 12,
    PASSED_ON_MS = 70, /* a match reads its players' requests only as it wakes */
};

static void print_every_way(json_t *value)
{
    FILE *nowhere = fopen("/dev/null", "w");
    for (enum report_format format = REPORT_TABLE; format <= REPORT_CSV && value != NULL;
         format++) {
        report_print(nowhere, value, format);
    }
    fclose(nowhere);
}

/* As shardctl would, for the commands that only read. */
static void query(struct rig *rig, const char *line)
{
    const char *words[MAX_COMMAND_WORDS];
    struct invocation *invocation = test_alloc(sizeof *invocation);
    invocation->database = store_database(rig->store);
    if (command_parse(invocation, words,
                      text_split_words(test_text("%s", line), words, MAX_COMMAND_WORDS)) &&
        (invocation->command->traits & COMMAND_READS_DATABASE)) {
        json_t *value = invocation->command->run(invocation);
        assert_int_equal(invocation->database->failure, SQLITE_OK);
        print_every_way(value);
        json_decref(value);
    }
}

void fuzz_one(struct bit_reader *input)
{
    static struct library library;
    struct error error;
    assert_true(library.files.count > 0 || library_open(&library, ASSETS_DIR, &error));

    struct rig *rig = rig_open("quick_wait=0", 1, ":memory:");
    struct peer *peer = rig_add(rig, "alice");
    peer->config.library = &library;
    peer_log_in(peer);
    peer_player(peer)->rights.role = ROLE_ADMIN;

    /* Someone for the commands to name. */
    struct peer *other = rig_add(rig, "Bob Lee");
    other->config.library = &library;
    peer_log_in(other);
    client_request(peer->client, MESSAGE_QUICK_PLAY, NULL);
    rig_run(rig, 2);

    char *rest = fuzz_rest_as_text(input);
    for (int i = 0; i < MAX_LINES && rest != NULL; i++) {
        const char *line = strsep(&rest, "\n");
        if (line[0] == '/') {
            client_say(peer->client, CHAT_ROOM, line);
            rig_run(rig, PASSED_ON_MS);
        } else {
            print_every_way(json_object_get(rig_request(rig, line), "value"));
        }
        query(rig, line);
        rig_run(rig, 2);
    }
    rig_close(rig);
}
