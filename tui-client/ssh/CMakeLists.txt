hulldown_library(gateway
    SOURCES auth.c command.c game.c inquiry.c listener.c setup.c visit.c
    USES client supervisor util
    PACKAGES libssh)

hulldown_program(hulldown-sshd SOURCES main.c USES gateway)
