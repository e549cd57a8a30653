/* What makes a valid name for a player, and when two names are the same one. */
#pragma once

#include <stdbool.h>

enum {
    NAME_MAX_CHARACTERS = 20,
    /* Room for 20 syllables of a script that writes each with several three-byte codepoints. */
    NAME_SIZE = 192,
    NAME_KEY_SIZE = 256,
};

struct name {
    char shown[NAME_SIZE];      /* as typed, in normal form C */
    char folded[NAME_KEY_SIZE]; /* equal for names that differ only in case, width or form */
};

/* The rule, as a sentence for whoever broke it. */
extern const char name_rule[];

/* False if the text breaks the rule. */
bool name_parse(struct name *name, const char *text);

/* Folds any text as names are folded, for other things that people look up by typing. */
bool name_fold(char folded[NAME_KEY_SIZE], const char *text);

/* Stands before a program's name wherever people read it. No name can have a colon. */
#define PROGRAM_LABEL "prog:"

struct name_label {
    char text[NAME_SIZE];
};

struct name_label name_label(const char *name, bool is_program);

/* Points into the text, past any label. */
const char *name_without_label(const char *text);
