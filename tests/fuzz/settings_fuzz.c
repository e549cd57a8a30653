/* Text that people write: settings files in any encoding, flags' values, addresses, names and
 * times. Also an archive's list of its files. */
#include <sys/mman.h>
#include <unistd.h>

#include "base/name.h"
#include "client/options/options.h"
#include "proto/stored_options.h"
#include "proto/transport/key.h"
#include "proto/transport/link_simulator.h"
#include "shardd/backup/checksums.h"
#include "shardd/common/redis_url.h"
#include "shardd/common/settings.h"
#include "shardd/standing/calendar.h"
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

static void read_as_time(const char *text)
{
    struct error error;
    struct timetable timetable = {0};
    if (calendar_parse(&timetable, text, &error) && timetable.starts_s > 0) {
        timetable.weekly_since_s = timetable.starts_s;
        assert_true(calendar_next_week(&timetable, timetable.starts_s) > timetable.starts_s);
    }
}

/* Of an archive whose database is empty. */
static void read_as_checksums(const struct bit_reader *input)
{
    struct error error;
    FILE *list = fopen(test_text("%s/" CHECKSUMS_FILE, fuzz_folder()), "w");
    fwrite(input->bytes, 1, input->size, list);
    fclose(list);
    fclose(fopen(test_text("%s/shard.db", fuzz_folder()), "w"));

    if (!checksums_verify(fuzz_folder(), fuzz_folder(), &error)) {
        fuzz_assert_clean(error.text);
    }
}

void fuzz_one(struct bit_reader *input)
{
    const char *text = fuzz_rest_as_text(input);
    read_as_file(input);
    read_as_options(text);
    read_as_time(text);
    read_as_checksums(input);

    struct error error;
    struct settings settings;
    struct link_faults faults;
    settings_assign(&settings, text, &error);
    link_faults_parse(&faults, text, &error);
    address_check(text, &error);
    redis_url_parse(&(struct redis_url){0}, text, &error);

    struct name name;
    struct name again;
    if (name_parse(&name, text)) {
        fuzz_assert_clean(name.shown);
        assert_true(name_parse(&again, name.shown));
        assert_string_equal(again.folded, name.folded);
    }
}
