#include "tests/support/seeds.h"

#include "base/memory.h"

enum {
    TEST_NAME_SIZE = 32
};

void seeds_register(long usual_count, CMUnitTestFunction function)
{
    long first = 1;
    long last = usual_count;
    char *range = getenv("HULLDOWN_SEEDS");
    if (range != NULL) {
        first = strtol(range, &range, 10);
        last = *range == '-' ? strtol(range + 1, NULL, 10) : first;
    }

    for (long seed = first; seed <= last; seed++) {
        char *name = memory_new(1, TEST_NAME_SIZE);
        text_format(name, TEST_NAME_SIZE, "seed_%ld", seed);
        test_register(name, function);
    }
}

uint64_t seeds_current(void **state)
{
    return strtoull(strchr(*state, '_') + 1, NULL, 10);
}
