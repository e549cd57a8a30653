/* An archive's list of its files, in the form that `sha256sum --check` reads. */
#pragma once

#include "base/error.h"

#define CHECKSUMS_FILE "SHA256SUMS"

bool checksums_write(const char *folder, struct error *error);

/* Whether `copy` has every file in the list of `archive`, unchanged. */
bool checksums_verify(const char *archive, const char *copy, struct error *error);
