#include "shardd/cluster/post.h"

#include <sodium.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "shardd/cluster/redis_messages.h"

enum {
    COLLECT_EVERY_MS = 200,
    /* Each round seals a parcel for every shard that has letters waiting. */
    LEAST_GAP_MS_PER_SHARD = 10,
    /* An empty parcel shows that the last one was lost. */
    SEND_EVERY_MS = 2000,
    OVERHEAD = crypto_box_NONCEBYTES + crypto_box_MACBYTES,
    BASE64 = sodium_base64_VARIANT_URLSAFE,
};

void post_init(struct post *post, struct membership *membership, const struct key_pair *key)
{
    static const char purpose[] = "hulldown address hashes";
    *post = (struct post){membership, *key};
    crypto_generichash(post->address_key, KEY_SIZE, (const uint8_t *)purpose, sizeof purpose,
                       key->secret, KEY_SIZE);
}

void post_destroy(struct post *post)
{
    for (int i = 0; i < post->correspondents.count; i++) {
        json_decref(post->correspondents.all[i].letters);
    }
    free(post->correspondents.all);
}

static struct correspondent *find(const struct post *post, const char *id)
{
    for (int i = 0; i < post->correspondents.count; i++) {
        if (strcmp(post->correspondents.all[i].id, id) == 0) {
            return &post->correspondents.all[i];
        }
    }
    return NULL;
}

void post_send(struct post *post, const char *shard_id, json_t *letter)
{
    for (int i = 0; i < post->correspondents.count; i++) {
        struct correspondent *other = &post->correspondents.all[i];
        if ((shard_id == NULL || strcmp(other->id, shard_id) == 0) &&
            json_array_size(other->letters) < MAX_WAITING_LETTERS) {
            json_array_append(other->letters, letter);
            post->due_ms = 0;
        }
    }
    json_decref(letter);
}

static void begin_conversation(struct post *post, struct correspondent *other)
{
    struct cluster_events *events = post->membership->events;
    other->conversation = randombytes_uniform(INT32_MAX) + 1;
    other->parcels_sent = 0;
    events->brief_shard(events, other->id);
}

static void meet(struct post *post, const struct remote_shard *shard)
{
    struct correspondent other = {0};
    if (crypto_box_beforenm(other.shared_key, shard->summary.key, post->key.secret) != 0) {
        return;
    }

    TEXT_COPY(other.id, shard->id);
    memcpy(other.public_key, shard->summary.key, KEY_SIZE);
    other.letters = json_array();
    *ARRAY_APPEND(&post->correspondents) = other;
    begin_conversation(post, find(post, shard->id));
    post->due_ms = 0;
}

static void follow_membership(struct post *post)
{
    const struct membership *membership = post->membership;
    for (int i = post->correspondents.count - 1; i >= 0; i--) {
        struct correspondent *other = &post->correspondents.all[i];
        const struct remote_shard *shard = remote_shards_find(&membership->shards, other->id);
        if (shard == NULL || !shard->summary.takes_letters ||
            memcmp(shard->summary.key, other->public_key, KEY_SIZE) != 0) {
            membership->events->forget_shard(membership->events, other->id);
            json_decref(other->letters);
            *other = post->correspondents.all[--post->correspondents.count];
        }
    }

    for (int i = 0; i < membership->shards.count; i++) {
        const struct remote_shard *shard = &membership->shards.all[i];
        if (shard->summary.takes_letters && strcmp(shard->id, membership->id) != 0 &&
            find(post, shard->id) == NULL) {
            meet(post, shard);
        }
    }
}

static json_t *seal(const struct correspondent *other, const json_t *parcel)
{
    char *plain = json_dumps(parcel, JSON_COMPACT);
    size_t size = strlen(plain) + OVERHEAD;
    uint8_t *sealed = memory_new(1, size);
    randombytes_buf(sealed, crypto_box_NONCEBYTES);
    crypto_box_easy_afternm(sealed + crypto_box_NONCEBYTES, (const uint8_t *)plain, strlen(plain),
                            sealed, other->shared_key);

    size_t text_size = sodium_base64_encoded_len(size, BASE64);
    char *text = sodium_bin2base64(memory_new(1, text_size), text_size, sealed, size, BASE64);
    json_t *string = json_string(text);
    free(text);
    free(sealed);
    free(plain);
    return string;
}

/* NULL unless that shard sealed it. */
static json_t *unseal(const struct correspondent *other, const char *text)
{
    size_t size = strlen(text);
    uint8_t *bytes = memory_new(1, size + OVERHEAD);
    uint8_t *box = bytes + crypto_box_NONCEBYTES;
    bool is_intact = sodium_base642bin(bytes, size, text, size, NULL, &size, NULL, BASE64) == 0 &&
                     size >= OVERHEAD &&
                     crypto_box_open_easy_afternm(box, box, size - crypto_box_NONCEBYTES, bytes,
                                                  other->shared_key) == 0;

    json_t *parcel = is_intact ? json_loadb((const char *)box, size - OVERHEAD, 0, NULL) : NULL;
    free(bytes);
    return parcel;
}

static json_t *pack_parcel(const struct post *post, struct correspondent *other)
{
    char address_key[KEY_TEXT_SIZE];
    key_format(post->address_key, address_key);
    json_t *parcel = json_pack("{sI sI sI ss so}", "conversation", (json_int_t)other->conversation,
                               "number", (json_int_t)other->parcels_sent++, "broken",
                               (json_int_t)(other->has_gap ? other->their_conversation : 0),
                               "address_key", address_key, "letters", other->letters);
    other->letters = json_array();
    other->sent_ms = post->membership->context->now_ms;

    json_t *sealed = seal(other, parcel);
    json_decref(parcel);
    return sealed;
}

static void follow_numbers(struct post *post, struct correspondent *other, const json_t *parcel)
{
    struct cluster_events *events = post->membership->events;
    uint32_t conversation = (uint32_t)json_get_number(parcel, "conversation");
    int64_t number = json_get_number(parcel, "number");
    if (number == 0) {
        other->has_gap = false;
        events->forget_shard(events, other->id);
    } else if (conversation != other->their_conversation || number != other->parcels_heard) {
        other->has_gap = true;
        other->sent_ms = 0;
        post->due_ms = 0;
    }
    other->their_conversation = conversation;
    other->parcels_heard = number + 1;

    if (json_get_number(parcel, "broken") == other->conversation) {
        begin_conversation(post, other);
    }
}

static void take_parcel(struct post *post, struct correspondent *other, const json_t *parcel)
{
    struct cluster_events *events = post->membership->events;
    uint8_t key[KEY_SIZE];
    if (key_parse(key, json_get_text(parcel, "address_key")) &&
        sodium_compare(key, post->address_key, KEY_SIZE) < 0) {
        memcpy(post->address_key, key, KEY_SIZE);
        events->rehash_addresses(events);
    }
    follow_numbers(post, other, parcel);

    const json_t *letters = json_object_get(parcel, "letters");
    for (size_t i = 0; i < json_array_size(letters); i++) {
        events->take_letter(events, other->id, json_array_get(letters, i));
    }
}

static void take_answer(void *context, const char *text)
{
    struct post *post = context;
    json_t *arrived = redis_messages_read_post(text);
    post->is_asking = false;
    for (size_t i = 0; i < json_array_size(arrived); i++) {
        const json_t *item = json_array_get(arrived, i);
        struct correspondent *other = find(post, json_get_text(item, "from"));
        json_t *parcel = other != NULL ? unseal(other, json_get_text(item, "sealed")) : NULL;
        if (parcel != NULL) {
            take_parcel(post, other, parcel);
        }
        json_decref(parcel);
    }
    json_decref(arrived);
}

static void exchange(struct post *post)
{
    const struct membership *membership = post->membership;
    int64_t now_ms = membership->context->now_ms;
    json_t *parcels = json_object();
    for (int i = 0; i < post->correspondents.count; i++) {
        struct correspondent *other = &post->correspondents.all[i];
        if (other->parcels_sent == 0 || json_array_size(other->letters) > 0 ||
            now_ms - other->sent_ms >= SEND_EVERY_MS) {
            json_object_set_new(parcels, other->id, pack_parcel(post, other));
        }
    }

    post->is_asking = true;
    post->asked_ms = now_ms;
    post->due_ms = now_ms + COLLECT_EVERY_MS;
    redis_messages_ask_post(membership->redis, membership->id, parcels, take_answer, post);
}

static int64_t next_ms(const struct post *post)
{
    int64_t gap_ms = LEAST_GAP_MS_PER_SHARD * (int64_t)post->correspondents.count;
    return post->is_asking || post->correspondents.count == 0
               ? NEVER_MS
               : MAX(post->due_ms, post->asked_ms + gap_ms);
}

int64_t post_advance(struct post *post)
{
    follow_membership(post);
    if (post->membership->context->now_ms >= next_ms(post)) {
        exchange(post);
    }
    return next_ms(post);
}
