/* Lines on the admin socket of a shard with a match running. */
#include "base/report.h"
#include "shardd/admin/command.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/rig.h"

enum {
    MAX_LINES = 12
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

void fuzz_one(struct bit_reader *input)
{
    static struct library library;
    struct error error;
    assert_true(library.files.count > 0 || library_open(&library, ASSETS_DIR, &error));

    struct rig *rig = rig_open("quick_wait=0", 1, ":memory:");
    struct peer *peer = rig_add(rig, "alice");
    peer->config.library = &library;
    peer_log_in(peer);
    client_request(peer->client, MESSAGE_QUICK_PLAY, NULL);
    rig_run(rig, 2);

    char *rest = fuzz_rest_as_text(input);
    for (int i = 0; i < MAX_LINES && rest != NULL; i++) {
        const char *line = strsep(&rest, "\n");
        json_t *answer = command_answer(rig->shard, line, strlen(line));
        assert_int_equal(json_object_size(answer), 1);
        print_every_way(json_object_get(answer, "value"));
        json_decref(answer);
        rig_run(rig, 2);
    }
    rig_close(rig);
}
