hulldown_library(gateway
    SOURCES auth.c command.c fingerprint.c game.c gateway.c host_keys.c inquiry.c keepalive.c
            listener.c session_loop.c throttle.c
    USES client service util
    PACKAGES libsodium libssh)

hulldown_program(hulldown-sshd SOURCES main.c USES gateway)
