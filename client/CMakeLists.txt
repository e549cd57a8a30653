hulldown_library(client
    SOURCES action.c asset_cache.c client.c client_messages.c client_requests.c dossier.c download.c
            effects.c helm.c interpolation.c known_shards.c library.c link.c
            match_clock.c options.c play.c practice.c prediction.c
            privacy.c scene.c standings.c
            playback.c replay.c replay_fetch.c replay_verify.c
    USES proto sim sync catalog)

# The screens' logic, which the terminal and the window both draw.
hulldown_library(ui
    SOURCES ui/app.c ui/check.c ui/dialog.c ui/input.c ui/key.c ui/launch.c ui/layout.c
            ui/remote.c ui/text_field.c
            ui/screens/connect.c ui/screens/crews.c ui/screens/hall.c ui/screens/help.c
            ui/screens/keys.c ui/screens/leaderboard.c ui/screens/lobby.c ui/screens/match.c
            ui/screens/menu.c ui/screens/options.c ui/screens/privacy.c ui/screens/replays.c
            ui/screens/results.c ui/screens/shared.c ui/screens/tips.c ui/screens/watch.c
    USES client)
