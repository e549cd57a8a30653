# Remote players' games, many to a thread, however the players are connected.
hulldown_library(hosting
    SOURCES hosting/hosted_game.c hosting/hosting.c hosting/inquiry.c hosting/lookup_process.c
            hosting/query.c hosting/schedule.c hosting/terminal_types.c hosting/uplink.c
    USES tui_stream util
    PACKAGES libevent_core)

hulldown_library(gateway
    SOURCES ssh/auth.c ssh/command.c ssh/fingerprint.c ssh/host_keys.c ssh/keepalive.c
            ssh/session_channel.c ssh/ssh_peer.c ssh/transport.c ssh/write_trial.c
            worker/control.c worker/sandbox.c worker/worker.c
            supervisor/admission.c supervisor/gateway_metrics.c supervisor/listener.c
            supervisor/pool.c supervisor/proxy_header.c supervisor/setup.c supervisor/supervisor.c
    USES hosting service
    PACKAGES libseccomp libsodium libssh)
string(COMPARE NOTEQUAL "${HULLDOWN_SANITIZE}" "" is_sanitized)
target_compile_definitions(gateway PRIVATE HULLDOWN_SANITIZED=${is_sanitized})

hulldown_program(hulldown-sshd SOURCES supervisor/main.c USES gateway)
