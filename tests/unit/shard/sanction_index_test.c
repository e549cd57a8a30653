/* The index of bans and mutes, against reading them all. */
#include "base/array.h"
#include "room/sim/arena/random.h"
#include "shardd/players/sanction_index.h"
#include "shardd/players/sanctions.h"
#include "tests/support/test.h"

struct person {
    char folded[NAME_KEY_SIZE];
    struct credential credential;
    struct address address;
};

static struct person person_numbered(int number)
{
    uint8_t high = (uint8_t)(number >> 8);
    struct person person = {.credential.key = {1, high, (uint8_t)number},
                            .credential.certificate = {2, high, (uint8_t)number},
                            .address.ip = {[10] = 0xFF, 0xFF, 10, high, (uint8_t)number, 1}};
    if (number % 2 == 0) {
        person.address = (struct address){.ip = {0x20, 0x01, 0x0D, 0xB8, high, (uint8_t)number}};
    }
    TEXT_FORMAT(person.folded, "p%d", number);
    return person;
}

static struct sanction sanction_on(const struct person *person, int way)
{
    struct sanction sanction = {0};
    bool is_ipv4 = address_is_ipv4(&person->address);
    struct network network = network_of(person->address.ip, (is_ipv4 ? 115 : 43) + way);
    if (way == 0) {
        sanction_target_name(&sanction, person->folded);
    } else if (way == 1) {
        sanction_target_erased(&sanction, person->folded);
    } else if (way <= 3) {
        const struct credential *credential = &person->credential;
        sanction_target_key(&sanction, way == 2 ? credential->key : credential->certificate);
    } else {
        sanction_target_network(&sanction, &network);
    }
    return sanction;
}

static const struct sanction *find_slowly(const struct sanctions *sanctions,
                                          const struct suspect *suspect, int64_t now_s)
{
    for (int i = 0; i < sanctions->count; i++) {
        const struct sanction *one = &sanctions->all[i];
        if (one->kind == SANCTION_BAN && sanction_is_in_force(one, now_s) &&
            sanctions_covers(one, suspect)) {
            return one;
        }
    }
    return NULL;
}

TEST(the_index_finds_what_reading_them_all_would_after_any_change)
{
    struct sanctions sanctions = {0};
    uint64_t random = 1;
    int banned = 0;
    for (int now_s = 1; now_s <= 2000; now_s++) {
        struct person one = person_numbered(random_between(&random, 0, 99));
        struct person other = person_numbered(random_between(&random, 0, 99));
        struct sanction sanction = sanction_on(&one, random_between(&random, 0, 7));
        sanction.kind = random_between(&random, SANCTION_BAN, SANCTION_MUTE);
        sanction.expires_s = now_s + random_between(&random, 1, 400);

        int change = random_between(&random, 0, 7);
        if (change == 0) {
            sanctions_remove(&sanctions, &sanction);
        } else if (change == 1) {
            sanctions_expire(&sanctions, now_s);
        } else if (change == 2) {
            sanctions_follow_key(&sanctions, one.folded, other.credential.key);
        } else if (change == 3) {
            sanctions_follow_name(&sanctions, one.folded, other.folded);
        } else if (change == 4) {
            sanctions_forget_name(&sanctions, one.folded);
        } else {
            sanctions_add(&sanctions, &sanction);
        }

        struct suspect suspect = {other.folded, &other.credential, &other.address};
        const struct sanction *found = sanctions_find(&sanctions, SANCTION_BAN, &suspect, now_s);
        assert_ptr_equal(found, find_slowly(&sanctions, &suspect, now_s));
        if (found != NULL) {
            banned++;
        }
    }
    assert_in_range(banned, 200, 1800);
    sanctions_clear(&sanctions);
}

static void count_visit(void *count, int position)
{
    ++*(int *)count;
}

TEST(a_login_looks_at_a_handful_of_ten_thousand_bans)
{
    struct sanctions loaded = {test_alloc(MAX_SANCTIONS * sizeof(struct sanction)), MAX_SANCTIONS};
    for (int i = 0; i < MAX_SANCTIONS; i++) {
        struct person person = person_numbered(i);
        loaded.all[i] = sanction_on(&person, i % 7);
    }

    struct sanction_index *index = sanction_index_new(&loaded);
    for (int i = 0; i < 2 * MAX_SANCTIONS; i += 13) {
        struct person person = person_numbered(i);
        struct sanction by_name = sanction_on(&person, 0);
        int visits = 0;
        sanction_index_visit_target(index, by_name.target, count_visit, &visits);
        sanction_index_visit_key(index, person.credential.key, count_visit, &visits);
        sanction_index_visit_address(index, person.address.ip, count_visit, &visits);
        assert_in_range(visits, 0, 3);
    }
    sanction_index_free(index);
}
