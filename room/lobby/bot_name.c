#include "room/lobby/bot_name.h"

#include "base/text.h"

void bot_name(char name[NAME_SIZE], int number)
{
    static const char *const fish[] = {"Moray", "Pike", "Marlin", "Squid", "Wahoo",  "Manta",
                                       "Gar",   "Orca", "Tarpon", "Skate", "Conger", "Mako",
                                       "Perch", "Hake", "Sprat",  "Bream"};

    const char *word = fish[number % COUNT_OF(fish)];
    int lap = number / COUNT_OF(fish);
    if (lap == 0) {
        text_format(name, NAME_SIZE, "bot:%s", word);
    } else {
        text_format(name, NAME_SIZE, "bot:%s%d", word, lap + 1);
    }
}
