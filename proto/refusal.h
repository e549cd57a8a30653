/* Every reason for which a shard says no, or ends something, with its words. The words travel with
 * the number, so a client can show a reason that is newer than itself. */
#pragma once

/* The numbers are part of the wire protocol: add at the end. */
/* clang-format off */
#define REFUSALS(X) \
    X(NONE, "") \
    X(SHARD_FULL, "This shard is full. Try again in a few minutes.") \
    X(NOT_ANSWERING, "The shard is not answering. Check the address, and that its UDP port is open.") \
    X(NAME_IN_USE, "That name is in use right now. Pick another.") \
    X(NAME_CLAIMED, "That name is claimed by another key. Pick another, or enter a link code.") \
    X(NAME_IN_USE_CLAIMED, "That name is in use, and claimed by another key. Pick another, or enter a link code.") \
    X(NAME_INVALID, "That name is not valid.") \
    X(NAME_LOOKALIKE, "That name looks too much like another player's. Pick another.") \
    X(ASSETS_DIFFER, "Your assets differ from this shard's.") \
    X(VERSION_TOO_OLD, "Your client is too old for this shard. Install a newer one.") \
    X(BANNED, "You are banned from this shard.") \
    X(SHUTTING_DOWN, "The shard is shutting down. Try again later.") \
    X(SHARD_KEY_CHANGED, "This shard's key has changed, so it may be an impostor.") \
    X(REPLACED, "You logged in somewhere else, so this connection was closed.") \
    X(ADDRESS_FULL, "Too many players are connected from your address.") \
    X(TOO_MANY_NAMES, "Too many new names have been registered lately. Use a known one, or try again in a few minutes.") \
    X(STORE_BUSY, "The shard can't reach its records just now. Try again in a moment.") \
    X(CODE_WRONG, "That code is wrong or has expired. Ask for a new one.") \
    X(TOO_MANY_KEYS, "That name has as many keys as it may.") \
    X(NOT_CLAIMED, "That needs a name that is claimed by a key.") \
    X(MALFORMED, "A message made no sense, so the connection was closed.") \
    X(TOO_MANY_REQUESTS, "Your client sent too many requests, so the connection was closed.") \
    X(CHAT_TOO_FAST, "Chat is going too fast. Wait a moment and send it again.") \
    X(NOT_YOUR_LINE, "You can delete only your own recent messages.") \
    X(TOO_MANY_ROOMS, "This shard has as many rooms as it can hold. Join one instead.") \
    X(ROOMS_TOO_FAST, "You are entering rooms too quickly. Wait a few seconds.") \
    X(ROOM_NAME_TAKEN, "A room of that name exists. Join it, or pick another name.") \
    X(ROOM_NAME_INVALID, "A room's name has 1 to 40 characters.") \
    X(NO_SUCH_ROOM, "That room has closed, or never was.") \
    X(ROOM_FULL, "That room is full.") \
    X(ROOM_RUNNING, "That room's match has started.") \
    X(NOT_IN_ROOM, "You are not in a room.") \
    X(ALREADY_IN_ROOM, "Leave your room first.") \
    X(NOT_OWNER, "Only the room's owner can do that.") \
    X(NO_SUCH_MEMBER, "That player is no longer here.") \
    X(BAD_SETTINGS, "This shard doesn't offer those room settings.") \
    X(ROOM_TOO_SMALL, "The room is too full for that. Remove someone first.") \
    X(NOT_ALL_READY, "Not everyone is ready. Wait for them, or force the start.") \
    X(NOT_RUNNING, "No match is running.") \
    X(CANT_START, "The shard is too busy to start a match. Try again in a moment.") \
    X(OWNER_LEFT, "The owner left, so the room has closed.") \
    X(REMOVED, "The owner removed you from the room.") \
    X(NOT_A_GATEWAY, "The shard doesn't trust this gateway. Its operator must give it the shard's gateway.key.") \
    X(PASSWORD, "That room needs a password, and that was not it.") \
    X(NO_SUCH_CHOICE, "That is not on offer here.") \
    X(LEAVE_POINT_FIRST, "Leave your spawn point before you choose another.") \
    X(CREW_NOT_READY, "That crew is not ready: its founder is still choosing a vehicle.") \
    X(CREW_FULL, "That crew is full.") \
    X(NOT_SEATED, "Choose a spawn point first.") \
    X(NOT_FOUNDER, "Only a new crew's founder chooses its vehicle.") \
    X(SEAT_TAKEN, "Someone has just taken that seat.") \
    X(SWAP_PENDING, "You have already asked for a seat. Wait for the answer.") \
    X(SEAT_CONTESTED, "Someone else is asking for that seat.") \
    X(NO_SWAP, "That request for your seat has lapsed.") \
    X(SWAP_DECLINED, "Your crew-mate is keeping that seat.") \
    X(SWAP_LAPSED, "Your request for a seat has lapsed.") \
    X(NO_SEAT, "The match started while you had no seat.") \
    X(TOO_MANY_HANDSHAKES, "Too many connections are being opened, at the shard or from your address. Try again in a minute.") \
    X(BACKLOG, "Your link fell too far behind, so it was opened afresh.") \
    X(STARTS_TOO_FAST, "You are starting matches too quickly. Wait a few seconds.") \
    X(KICKED, "An admin removed you from this shard.") \
    X(MUTED, "You are muted on this shard.") \
    X(NOT_ADMIN, "Only an admin can run that command.") \
    X(ROOM_CLOSED, "An admin closed the room.") \
    X(FORGOTTEN, "Everything that this shard stored about you has been erased.") \
    X(ASSETS_CHANGED, "The shard has new assets. Log in again to go on.") \
    X(ROOM_OUTDATED, "That room is finishing a match with older assets. Try again in a moment.") \
    X(KEYS_RESET, "An admin has reset this name's keys. Log in again to claim it.") \
    X(NOT_WATCHABLE, "Sight is limited in that match, and its owner hasn't allowed spectators.") \
    X(NOTHING_TO_WATCH, "No match is running that you can watch.") \
    X(TOO_MANY_SPECTATORS, "That match has as many spectators as it may.") \
    X(SPECTATORS_CANT_TALK, "Spectators can't talk to the players.") \
    X(NO_REPLAY, "That replay is gone, or its match hasn't ended.") \
    X(WATCHED_ROOM_CLOSED, "The room that you were watching has closed.") \
    X(MOVED, "You are being sent on. Log in again to go on.") \
    X(CLAIMS_WAIT, "This shard can't reach the others just now, so new names and keys must wait. Use a known one, or try again soon.") \
    X(OTHER_SHARD_DIFFERS, "That room is on a shard with other assets, so you were not moved there.") \
    X(OTHER_SHARD_CLOSED, "That room is on a shard that takes nobody just now.") \
    X(WRONG_STATE, "That request is not valid just now.") \
    X(TOO_MANY_GUESSES, "Too many wrong passwords or codes have come from your address. Try again in a minute.") \
    X(RENAMED, "Someone on another shard took that name first, so your records are under a new one.") \
    X(NEEDS_UPDATE, "That room has rules that your client doesn't know. Update Hulldown, or come by SSH.") \
    X(OLDER_CLIENT_HERE, "Someone here has an older client, which knows only classic rooms.") \
    X(NOT_ALONE, "A match can be paused only while nobody else plays or watches it.") \
    X(NO_TEAMS, "That needs a room with teams.") \
    X(INVITE_ONLY, "This shard is by invitation. Enter the code that its admin gave you for this name.") \
    X(NAME_RESERVED, "That name is reserved. Pick another.") \
    X(VOTED_OUT, "The others voted you out of the room. You can come back in 5 minutes.") \
    X(BARRED, "You were put out of that room. You can come back 5 minutes after that.") \
    X(IDLE, "You were idle while others played, so a bot took your seat.") \
    X(LISTS_TOO_FAST, "The list of people is being asked for too often. Try again in a moment.") \
    X(BUSY_FOR_MATCHES, "This shard is running as many matches as it can. Join or watch one, or try again in a minute.") \
    X(BUSY_FOR_LOGINS, "This shard is too busy to let more players in. Try again in a few minutes.") \
    X(NO_WAR, "This shard has no war just now.") \
    X(NOT_ON_FRONT, "That region is not on the front. Pick one that borders the enemy.") \
    X(FULLY_HELD, "Your side holds that region at 100, and nobody is attacking it. Pick another.") \
    X(SIDE_FULL, "Your side has no place in that battle. Pick the region on the map to start another.") \
    X(WRONG_SIDE, "That place is on the other side.") \
    X(SEASON_OVER, "The season is over, and the map starts again. Pick a side for the new one.") \
    X(NOT_ON_ROSTER, "Only those on that room's roster may play in it. You can watch its match.") \
    X(NAME_IS_PERSONS, "A person plays under that name, and a program would take it for good. Pick another name for the program.") \
    X(NO_PROGRAMS, "Programs may play in quick play and the war only if the admin sets programs_anywhere. Open or join another room, or watch.")
/* clang-format on */

enum refusal {
#define X(name, words) REFUSAL_##name,
    REFUSALS(X)
#undef X
    REFUSAL_COUNT
};

const char *refusal_text(enum refusal refusal);

/* Such as "SHARD_FULL". */
const char *refusal_name(enum refusal refusal);
