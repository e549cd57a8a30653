hulldown_library(shard_people
    SOURCES directory.c errands.c friends.c invitation.c messages.c parties.c party_handover.c
            party_life.c party_travel.c people.c people_list.c visit.c
    USES shard_social)
