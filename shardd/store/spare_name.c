#include "shardd/store/spare_name.h"

#include <stdio.h>
#include <sys/stat.h>

struct path spare_name(const char *path, const char *ending)
{
    struct path name;
    struct stat taken;
    snprintf(name.text, sizeof name.text, "%s%s", path, ending);
    for (int number = 2; lstat(name.text, &taken) == 0; number++) {
        snprintf(name.text, sizeof name.text, "%s%s-%d", path, ending, number);
    }
    return name;
}
