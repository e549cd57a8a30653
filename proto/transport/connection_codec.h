/* Connections and handshakes, field by field, for handing them to a new binary. Add fields only at
 * the end. */
#pragma once

#include "proto/encoding/codec.h"

codec_visitor connection_codec_visit_address, connection_codec_visit_route,
    connection_codec_visit_connection;

/* All of a handshake but the shard's own key. */
codec_visitor connection_codec_visit_noise;
