#include "client/ui/key.h"

#include "base/text.h"

#include <ctype.h>

const char *key_label(char *label, size_t size, const char *name)
{
    text_copy(label, size, name);
    for (char *at = label; *at != '\0'; at++) {
        if ((at == label || at[-1] == '-' || at[-1] == '/') && (unsigned char)*at < 0x80) {
            *at = (char)toupper(*at);
        }
    }
    return label;
}
