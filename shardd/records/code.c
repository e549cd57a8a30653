#include "shardd/records/code.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

/* Ten of these are 49 bits. None can be misread as another. */
static const char alphabet[] = "23456789ABCDEFGHJKMNPQRSTVWXYZ";
enum {
    HALF = 5
};

void code_make(char code[CODE_SIZE])
{
    memset(code, 0, CODE_SIZE);
    for (int i = 0; i <= 2 * HALF; i++) {
        code[i] = alphabet[randombytes_uniform(sizeof alphabet - 1)];
    }
    code[HALF] = '-';
}

void code_hash(uint8_t hash[CODE_HASH_SIZE], const char *code)
{
    uint8_t plain[CODE_SIZE] = {0};
    size_t size = 0;
    for (; *code != '\0'; code++) {
        if (isalnum((unsigned char)*code)) {
            plain[size++] = (uint8_t)toupper((unsigned char)*code);
        }
    }
    crypto_hash_sha256(hash, plain, size);
}
