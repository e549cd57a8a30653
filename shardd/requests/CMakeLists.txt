hulldown_library(shard_requests
    SOURCES login_requests.c record_requests.c request.c room_requests.c social_requests.c
    USES shard_commands)
