hulldown_library(proto
    SOURCES acceptor.c address.c channel.c chat.c codec.c connection.c dialer.c key.c link_meter.c
            link_simulator.c message.c message_spec.c network.c noise.c refusal.c room_settings.c stored_options.c udp.c
            record.c request_state.c state.c
    USES base
    PACKAGES libsodium)
