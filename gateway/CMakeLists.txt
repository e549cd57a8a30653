hulldown_library(gateway
    SOURCES auth.c command.c fingerprint.c game.c host_keys.c inquiry.c keepalive.c listener.c
            gateway.c throttle.c session_loop.c
    USES client supervisor util
    PACKAGES libsodium libssh)

hulldown_program(hulldown-sshd SOURCES main.c USES gateway)
