/* Nobody gets a name or a room that isn't theirs, by posing, by guessing or by a setting's change.
 */
#include "tests/support/admin.h"
#include "tests/support/peer.h"

enum {
    GUESSES_AT_ONCE = 20,
    VOUCHERS_AT_ONCE = 256
};

static enum refusal try_name(struct rig *rig, const char *name)
{
    return peer_log_in(rig_add(rig, name));
}

static struct peer *over_ssh(struct rig *rig, const char *name, uint8_t fingerprint,
                             uint8_t certified_key)
{
    struct peer *peer = rig_add(rig, name);
    peer->config.key = key_from_secret((const uint8_t[KEY_SIZE]){9, 9});
    peer->config.voucher = (struct voucher){.given = true,
                                            .ip = {1},
                                            .has_key = true,
                                            .fingerprint = {fingerprint},
                                            .certified_key = {certified_key}};
    memcpy(rig->shard->logins.gateway_key, peer->config.key.public, KEY_SIZE);
    return peer;
}

TEST(one_who_took_a_claimed_name_while_claims_were_off_gets_no_code_and_goes_when_they_are_on)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "alice");
    rig_command(rig, "admin alice");
    peer_quit(alice);

    rig_set(rig, "claim_names=false");
    struct peer *stranger = rig_player(rig, "alice");
    assert_int_equal(peer_say(stranger, "/players"), REFUSAL_NOT_ADMIN);

    rig_set(rig, "claim_names=true");
    peer_ask(stranger, MESSAGE_ASK_CODE, NULL);
    RUN_UNTIL(rig, stranger->client->farewell == REFUSAL_NAME_CLAIMED)
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM player_codes"), 0);
    assert_int_equal(peer_log_in(alice), REFUSAL_NONE);
}

TEST(a_new_name_that_looks_like_another_or_like_the_shard_is_refused)
{
    static const struct {
        const char *first;
        const char *second;
        bool alike;
    } pairs[] = {
        {"alice", "aIice", true}, {"Adam", "Adarn", true}, {"MILLIE", "miIIie", true},
        {"BOX", "ВОХ", true},     {"TONY", "ΤΟΝΥ", true},  {"Zoë", "Zoё", true},
        {"bob", "B0B", true},     {"Noël", "Noel", false}, {"Иван", "Ivan", false},
        {"mila", "mlia", false},
    };
    struct rig *rig = rig_new("");
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        assert_int_equal(try_name(rig, pairs[i].first), REFUSAL_NONE);
        assert_int_equal(try_name(rig, pairs[i].second),
                         pairs[i].alike ? REFUSAL_NAME_LOOKALIKE : REFUSAL_NONE);
    }
    assert_int_equal(try_name(rig, "Shard"), REFUSAL_NAME_RESERVED);
    assert_int_equal(try_name(rig, "shаrd"), REFUSAL_NAME_RESERVED);
}

TEST(names_from_before_stay_valid_and_are_all_guarded_once_the_table_has_filled)
{
    struct rig *rig = rig_open("", 1, test_path("shard.db"));
    rig_sql(rig, "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500),"
                 " names(name) AS (SELECT 'old' || i FROM n UNION ALL"
                 " VALUES ('alice'), ('aIice'), ('shard'), ('Adam'))"
                 " INSERT INTO players (name, folded, skeleton, first_seen, last_seen)"
                 " SELECT name, lower(name), lower(name), 0, 0 FROM names");
    rig_close(rig);

    rig = rig_open("", 2, test_path("shard.db"));
    RUN_UNTIL(rig, rig_sql(rig, "SELECT count(DISTINCT player) FROM player_skeletons") == 2504)
    assert_int_equal(try_name(rig, "alice"), REFUSAL_NONE);
    assert_int_equal(try_name(rig, "aIice"), REFUSAL_NONE);
    assert_int_equal(try_name(rig, "shard"), REFUSAL_NONE);
    assert_int_equal(try_name(rig, "Adarn"), REFUSAL_NAME_LOOKALIKE);

    rig_sql(rig, "UPDATE skeleton_progress SET unicode = '1.1'");
    rig_sql(rig, "DELETE FROM player_skeletons");
    assert_int_equal(try_name(rig, "Adarn"), REFUSAL_STORE_BUSY);
    rig_upgrade(rig, 0);
    RUN_UNTIL(rig, rig_sql(rig, "SELECT count(DISTINCT player) FROM player_skeletons") == 2504)
    assert_int_equal(try_name(rig, "Adarn"), REFUSAL_NAME_LOOKALIKE);
    rig_close(rig);
}

static enum refusal try_password(struct peer *peer, const char *password)
{
    struct join_room request = {.name = "room"};
    TEXT_COPY(request.password, password);
    assert_int_equal(peer_log_in(peer), REFUSAL_NONE);
    enum refusal refusal = peer_ask(peer, MESSAGE_JOIN_ROOM, &request);
    peer_quit(peer);
    return refusal;
}

TEST(wrong_room_passwords_count_against_the_address_however_often_it_reconnects)
{
    struct rig *rig = rig_new("max_per_address=0");
    struct peer *owner = rig_player(rig, "owner");
    struct peer *guesser = rig_add(rig, "guesser");
    peer_create(owner, "room");
    peer_ask(owner, MESSAGE_SET_PASSWORD, &(struct set_password){"sesame"});
    for (int i = 0; i < 2 * GUESSES_AT_ONCE; i++) {
        assert_int_equal(try_password(guesser, i % 2 == 0 ? "" : "sesame"),
                         i % 2 == 0 ? REFUSAL_PASSWORD : REFUSAL_NONE);
    }

    int guesses = 0;
    while (try_password(guesser, "guess") == REFUSAL_PASSWORD) {
        assert_between(++guesses, 1, 2 * GUESSES_AT_ONCE);
    }
    assert_true(guesses >= GUESSES_AT_ONCE);
    assert_int_equal(try_password(rig_add(rig, "friend"), "sesame"), REFUSAL_NONE);

    while (try_password(guesser, "guess") == REFUSAL_PASSWORD) {
    }
    assert_int_equal(try_password(guesser, "sesame"), REFUSAL_TOO_MANY_GUESSES);
    rig_run(rig, 60000);
    assert_int_equal(try_password(guesser, "sesame"), REFUSAL_NONE);
}

TEST(wrong_link_codes_count_against_the_address_in_logins_and_probes_alike)
{
    struct rig *rig = rig_new("");
    struct peer *alice = rig_player(rig, "alice");
    struct peer *guesser = rig_add(rig, "alice");
    peer_ask(alice, MESSAGE_ASK_CODE, NULL);

    int guesses = 0;
    TEXT_COPY(guesser->config.code, "AAAAA-AAAAA");
    while (peer_log_in(guesser) == REFUSAL_CODE_WRONG) {
        assert_between(++guesses, 1, 2 * GUESSES_AT_ONCE);
        guesser->config.purpose = guesses % 2 == 0 ? LOGIN_PLAY : LOGIN_PROBE;
    }
    assert_true(guesses >= GUESSES_AT_ONCE);

    guesser->config.purpose = LOGIN_PLAY;
    TEXT_COPY(guesser->config.code, alice->client->answers.link_code.code);
    assert_int_equal(peer_log_in(guesser), REFUSAL_TOO_MANY_GUESSES);
    rig_run(rig, 60000);
    assert_int_equal(peer_log_in(guesser), REFUSAL_NONE);
}

TEST(key_offers_through_a_gateway_count_against_the_players_own_address)
{
    struct rig *rig = rig_new("");
    struct peer *pest = over_ssh(rig, "alice", 1, 0);
    pest->config.purpose = LOGIN_PROBE;

    int offers = 0;
    while (peer_log_in(pest) != REFUSAL_TOO_MANY_HANDSHAKES) {
        assert_between(++offers, 1, 4 * VOUCHERS_AT_ONCE);
    }
    assert_true(offers >= VOUCHERS_AT_ONCE);

    struct peer *other = over_ssh(rig, "bob", 2, 0);
    other->config.voucher.ip[0] = 2;
    assert_int_equal(peer_log_in(other), REFUSAL_NONE);
}

TEST(a_name_that_a_certificate_claimed_passes_to_the_key_inside_it)
{
    struct rig *rig = rig_new("");
    assert_int_equal(peer_log_in(over_ssh(rig, "alice", 1, 0)), REFUSAL_NONE);
    assert_int_equal(peer_log_in(over_ssh(rig, "alice", 1, 7)), REFUSAL_NONE);
    assert_int_equal(peer_log_in(over_ssh(rig, "alice", 2, 7)), REFUSAL_NONE);
    assert_int_equal(peer_log_in(over_ssh(rig, "alice", 7, 0)), REFUSAL_NONE);
    assert_int_equal(peer_log_in(over_ssh(rig, "alice", 3, 8)), REFUSAL_NAME_IN_USE_CLAIMED);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM player_keys"), 2);
}
