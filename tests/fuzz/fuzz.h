/* What the fuzz targets share. Most read their input as a script: steps of a byte that says what to
 * do, a length byte, and that many bytes to do it with. */
#pragma once

#include "base/buffer.h"
#include "proto/encoding/bits.h"
#include "tests/support/test.h"

struct fuzz_step {
    unsigned verb;
    uint8_t bytes[UINT8_MAX + 1]; /* with a NUL after them */
    size_t size;
};

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Each target defines this. */
void fuzz_one(struct bit_reader *input);

bool fuzz_next_step(struct bit_reader *input, struct fuzz_step *step);

/* The rest of the input, with a NUL after it. */
char *fuzz_rest_as_text(struct bit_reader *input);

/* A folder of this process's own, which lasts through all of its inputs. */
const char *fuzz_folder(void);

/* Text that is about to reach a terminal or a log. */
void fuzz_assert_clean(const char *text);

/* For formats too long to guess: each step overwrites some of a sound example, or cuts it. Most
 * steps keep to its last `lively` bytes. */
void fuzz_damage(struct buffer *example, size_t lively, struct bit_reader *input);
