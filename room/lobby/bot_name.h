/* Names for bots. Each begins with a label that no player's name can hold. */
#pragma once

#include "base/name.h"

/* Different numbers give different names. */
void bot_name(char name[NAME_SIZE], int number);
