# A session with a shard, and the match as a client knows it.
hulldown_library(client
    SOURCES input/action.c input/key.c input/layout.c input/text_field.c
            options/options.c
            assets/asset_cache.c assets/download.c assets/library.c
            match/aim.c match/cursor.c match/helm.c match/interpolation.c match/match_clock.c
            match/news.c match/play.c match/prediction.c match/standings.c
            scene/effects.c scene/fog.c scene/scene.c
            replay/playback.c replay/replay.c replay/replay_marks.c replay/replay_verify.c
            session/client.c session/conversation.c session/data_export.c session/knock.c
            session/lookups.c session/messages.c session/practice_room.c session/shard_probe.c
            session/prompts.c
            session/redial.c session/replay_fetch.c
            session/requests.c session/social.c session/state.c session/war.c
            net/link.c
    USES proto sim sync catalog)

# The screens' logic and models, which the terminal and the window both draw.
hulldown_library(ui
    SOURCES model/chat_label.c model/hud.c model/link_status.c model/listing.c model/page.c
            model/person_row.c model/placement.c model/rating_chart.c model/roster.c
            model/scoreboard.c model/shard_status.c model/signs.c model/war_battle.c
            model/war_region.c model/war_words.c
            ui/app.c ui/common.c ui/completion.c ui/dialog.c ui/prompt.c ui/reply.c
            screens/alert.c screens/connect.c screens/crews.c screens/help.c screens/keys.c
            screens/leaderboard.c screens/lobby.c screens/match.c screens/match_menu.c
            screens/menu.c screens/options.c screens/people.c screens/person_menu.c
            screens/privacy.c screens/profile.c screens/replays.c screens/results.c screens/shard.c
            screens/tips.c screens/war.c screens/watch.c
            app/input.c app/remote.c app/router.c app/sink_host.c
    USES client)

# A client that another program plays, by JSON lines.
hulldown_library(bot_bridge
    SOURCES bot/bridge.c bot/call.c bot/choices.c bot/dispatcher.c bot/line_reader.c
            bot/line_writer.c bot/news_lines.c bot/order_slots.c bot/order_verbs.c bot/reporter.c
            bot/room_line.c bot/room_verbs.c bot/rules_line.c bot/terrain_line.c bot/verb_table.c
            bot/world_line.c
    USES client)

# What a program on the player's own machine adds: its command line and its files.
hulldown_library(native
    SOURCES native/bare_login.c native/bot_host.c native/check.c native/known_shards.c
            native/launch.c native/native_host.c native/options_file.c native/practice.c
            native/prober.c
    USES ui bot_bridge)
