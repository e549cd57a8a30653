/* What someone has shown to prove who they are. */
#pragma once

#include "proto/transport/key.h"

enum credential_kind {
    CREDENTIAL_NONE,
    CREDENTIAL_NATIVE,
    CREDENTIAL_SSH
};

struct credential {
    enum credential_kind kind;
    uint8_t key[KEY_SIZE];

    /* The fingerprint of the SSH certificate that held the key, or zeros. A name may have been
     * claimed by that, through a gateway that didn't look inside. */
    uint8_t certificate[KEY_SIZE];
};
