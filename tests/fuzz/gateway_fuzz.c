/* What the gateway reads before a game begins: a load balancer's header, or a player's command. */
#include "gateway/ssh/command.h"
#include "gateway/ssh/session_channel.h"
#include "gateway/supervisor/proxy_header.h"
#include "tests/fuzz/fuzz.h"

static void read_header(const uint8_t *bytes, size_t given)
{
    struct arrival arrival = {0};
    size_t size = given;
    enum proxy_reading reading = proxy_header_read(bytes, &size, &arrival);
    assert_true(size <= given);
    assert_true(reading != PROXY_INCOMPLETE || (size == given && given < MAX_PROXY_HEADER));
}

static void read_command(const char *typed, bool can_play)
{
    char line[COMMAND_SIZE];
    char *printed = NULL;
    size_t size;
    TEXT_COPY(line, typed);
    FILE *out = open_memstream(&printed, &size);
    struct ssh_command command =
        ssh_command_read(line, &(struct ssh_command_setting){can_play, 22, out, out});
    fclose(out);

    fuzz_assert_clean(command.argument);
    assert_true(can_play || command.action != SSH_COMMAND_PLAY);
    assert_null(strchr(printed, '\x1b'));
    free(printed);
}

void fuzz_one(struct bit_reader *input)
{
    unsigned kind = (unsigned)bits_read(input, 8);
    if (input->failed) {
        return;
    }

    if (kind % 2 == 0) {
        size_t size = MIN(input->size - input->used, MAX_PROXY_HEADER);
        read_header(bits_take_bytes(input, size), size);
    } else {
        read_command(fuzz_rest_as_text(input), kind % 4 == 1);
    }
}
