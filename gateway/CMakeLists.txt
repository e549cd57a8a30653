hulldown_library(gateway
    SOURCES hosting/inquiry.c
            ssh/auth.c ssh/command.c ssh/fingerprint.c ssh/host_keys.c ssh/keepalive.c
            ssh/session_channel.c ssh/ssh_peer.c
            supervisor/listener.c supervisor/setup.c supervisor/throttle.c
    USES client service util
    PACKAGES libsodium libssh)

hulldown_program(hulldown-sshd SOURCES supervisor/main.c USES gateway)
