#include "tests/fuzz/fuzz.h"

#include <locale.h>

#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "proto/transport/key.h"

static char folder[] = "/tmp/hulldown-fuzz-XXXXXX";

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    key_library_init();
    setlocale(LC_CTYPE, "C.UTF-8");
    log_set_level(LOG_LEVEL_ERROR);

    /* Outside a test, a failed assertion would only exit. */
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_one(&(struct bit_reader){.bytes = data, .size = size});
    test_run_deferred();
    return 0;
}

bool fuzz_next_step(struct bit_reader *input, struct fuzz_step *step)
{
    step->verb = (unsigned)bits_read(input, 8);
    size_t wanted = bits_read(input, 8);
    if (input->failed) {
        return false;
    }

    step->size = MIN(wanted, input->size - input->used);
    memcpy(step->bytes, bits_take_bytes(input, step->size), step->size);
    step->bytes[step->size] = 0;
    return true;
}

char *fuzz_rest_as_text(struct bit_reader *input)
{
    size_t size = input->size - input->used;
    char *text = test_alloc(size + 1);
    for (size_t i = 0; i < size; i++) {
        text[i] = (char)input->bytes[input->used + i];
    }
    return text;
}

static void remove_folder(void)
{
    file_remove_tree(folder);
}

const char *fuzz_folder(void)
{
    static bool exists;
    if (!exists) {
        assert_non_null(mkdtemp(folder));
        atexit(remove_folder);
        exists = true;
    }
    return folder;
}

void fuzz_assert_clean(const char *text)
{
    size_t size = strlen(text) + 1;
    char *cleaned = memory_new(size, 1);
    text_copy(cleaned, size, text);
    assert_string_equal(cleaned, text);
    free(cleaned);
}

void fuzz_damage(struct buffer *example, size_t lively, struct bit_reader *input)
{
    for (struct fuzz_step step;
         example->size > 0 && fuzz_next_step(input, &step) && step.size >= 2;) {
        size_t span = step.verb % 16 == 0 ? example->size : MIN(lively, example->size);
        size_t at = example->size - 1 - (step.bytes[0] | (size_t)step.bytes[1] << 8) % span;
        if (step.verb % 16 == 1) {
            example->size = at;
        } else {
            memcpy(example->bytes + at, step.bytes + 2, MIN(step.size - 2, example->size - at));
        }
    }
}
