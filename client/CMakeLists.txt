hulldown_library(client
    SOURCES input/action.c assets/asset_cache.c session/client.c session/messages.c session/requests.c session/state.c session/data_export.c assets/download.c
            scene/effects.c match/helm.c match/interpolation.c native/known_shards.c assets/library.c net/link.c
            match/match_clock.c options/options.c match/play.c native/practice.c match/prediction.c
            privacy.c scene/scene.c match/standings.c
            replay/playback.c replay/replay.c session/replay_fetch.c replay/replay_verify.c
    USES proto sim sync catalog)

# The screens' logic, which the terminal and the window both draw.
hulldown_library(ui
    SOURCES ui/app.c native/check.c ui/dialog.c app/input.c input/key.c native/launch.c input/layout.c
            ui/remote.c input/text_field.c
            screens/connect.c screens/crews.c screens/shard.c screens/help.c
            screens/keys.c screens/leaderboard.c screens/lobby.c screens/match.c
            screens/menu.c screens/options.c screens/privacy.c screens/replays.c
            screens/results.c ui/common.c screens/tips.c screens/watch.c
    USES client)
