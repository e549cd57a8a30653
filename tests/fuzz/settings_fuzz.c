/* Text that people write: settings files in any encoding, flags' values, addresses and names. */
#include <sys/mman.h>
#include <unistd.h>

#include "base/name.h"
#include "client/options/options.h"
#include "proto/stored_options.h"
#include "proto/transport/key.h"
#include "proto/transport/link_simulator.h"
#include "shardd/common/settings.h"
#include "tests/fuzz/fuzz.h"

static void read_as_file(const struct bit_reader *input)
{
    int fd = memfd_create("settings", 0);
    assert_int_equal(write(fd, input->bytes, input->size), input->size);
    const char *path = test_text("/proc/self/fd/%d", fd);

    struct error error;
    struct settings settings;
    struct gateway_pass pass;
    bool loaded = settings_load(&settings, &(struct settings_source){.file = path}, &error);
    fuzz_assert_clean(loaded ? settings.motd : error.text);
    key_load_pass(&pass, path, &error);
    close(fd);
}

/* What was accepted must be accepted again after it has been saved. */
static void read_as_options(const char *text)
{
    static struct options options;
    static struct stored_options stored;
    struct error error;
    char saved[OPTIONS_TEXT_SIZE];

    options_init(&options);
    if (options_parse(&options, "options", text, &error)) {
        options_format(&options, saved);
        assert_true(options_parse(&options, "options", saved, &error));
    }
    stored_options_from_text(&stored, text);
    stored_options_to_text(&stored, saved);
}

void fuzz_one(struct bit_reader *input)
{
    const char *text = fuzz_rest_as_text(input);
    read_as_file(input);
    read_as_options(text);

    struct error error;
    struct settings settings;
    struct link_faults faults;
    settings_assign(&settings, text, &error);
    link_faults_parse(&faults, text, &error);
    address_check(text, &error);

    struct name name;
    struct name again;
    if (name_parse(&name, text)) {
        fuzz_assert_clean(name.shown);
        assert_true(name_parse(&again, name.shown));
        assert_string_equal(again.folded, name.folded);
    }
}
