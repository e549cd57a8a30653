hulldown_library(proto
    SOURCES a2s.c chat.c message.c message_spec.c refusal.c request_state.c stored_options.c
            encoding/codec.c encoding/record.c
            transport/acceptor.c transport/address.c transport/channel.c transport/connection.c
            transport/connection_codec.c transport/dialer.c transport/key.c transport/link_meter.c
            transport/link_simulator.c transport/network.c transport/noise.c transport/udp.c
    USES base
    PACKAGES libsodium)
