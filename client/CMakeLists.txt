hulldown_library(client
    SOURCES action.c asset_cache.c client.c client_messages.c dossier.c download.c
            effects.c helm.c interpolation.c known_shards.c library.c link.c
            match_clock.c options.c play.c practice.c prediction.c
            privacy.c scene.c
            playback.c replay.c replay_fetch.c replay_verify.c
    USES proto sim sync catalog)
