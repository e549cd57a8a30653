#include "shardd/daemon/folder_watch.h"

#include <errno.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/config/keyfile.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "shardd/backup/data_files.h"
#include "shardd/store/spare_name.h"

enum {
    /* Not IN_MODIFY, which every commit would cause. */
    CHANGES = IN_ATTRIB | IN_CLOSE_WRITE | IN_DELETE | IN_MOVE | IN_MOVE_SELF,
    KEY_COUNT = 2,
    EVENTS_SIZE = 4096,
};

enum key_state {
    KEY_SOUND,
    KEY_READ_ONLY,
    KEY_LOST
};

struct watched_key {
    struct path path;
    const struct key_pair *pair;
    char *text; /* of the file at the start */
    size_t size;
    bool was_writable;

    enum key_state state;
    struct error trouble;
};

struct folder_watch {
    struct store *store;
    struct watched_key keys[KEY_COUNT];
    int fd;
    struct event *on_change;
};

static bool is_writable(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IWUSR) != 0;
}

static enum key_state examine(struct watched_key *key)
{
    const char *path = key->path.text;
    if (!file_exists(path)) {
        error_set(&key->trouble, "%s has been deleted or moved", path);
        return KEY_LOST;
    }

    struct gateway_pass stored;
    struct error ignored;
    errno = 0;
    bool loaded = key_load_pass(&stored, path, &ignored);
    if (!loaded && (errno == EMFILE || errno == ENFILE)) {
        return key->state;
    }
    if (!loaded || memcmp(stored.key.public, key->pair->public, KEY_SIZE) != 0) {
        error_set(&key->trouble, "%s has been %s", path,
                  loaded ? "replaced" : "replaced or made unreadable");
        return KEY_LOST;
    }

    if (key->was_writable && !is_writable(path)) {
        error_set(&key->trouble, "%s has been made read-only", path);
        return KEY_READ_ONLY;
    }
    return KEY_SOUND;
}

static void announce(const struct watched_key *key)
{
    struct path rescued = spare_name(key->path.text, RESCUED_ENDING);
    struct error error;
    if (key->state == KEY_SOUND) {
        log_info("%s is in order again", key->path.text);
    } else if (key->state == KEY_READ_ONLY) {
        log_warning("%s. If that was meant, restart the shard to accept it", key->trouble.text);
    } else if (file_create(rescued.text, key->text, key->size, 0600, &error)) {
        log_warning("%s. The key that is in use has been saved as %s; move that into its place",
                    key->trouble.text, rescued.text);
    } else {
        log_warning("%s. Put it back from a backup before the next start (%s)", key->trouble.text,
                    error.text);
    }
}

bool folder_watch_check(struct folder_watch *watch, struct error *trouble)
{
    store_recheck_files(watch->store);
    bool is_sound = store_files_state(watch->store, trouble) == FILES_SOUND;

    for (struct watched_key *key = watch->keys; key < watch->keys + KEY_COUNT; key++) {
        enum key_state before = key->state;
        key->state = examine(key);
        if (key->state != before) {
            announce(key);
        }
        if (is_sound && key->state != KEY_SOUND) {
            *trouble = key->trouble;
            is_sound = false;
        }
    }
    return is_sound;
}

static void on_change(evutil_socket_t fd, short what, void *watch)
{
    (void)what;
    char events[EVENTS_SIZE];
    struct error ignored;
    if (read(fd, events, sizeof events) > 0) {
        folder_watch_check(watch, &ignored);
    }
}

static bool note_key(struct watched_key *key, const struct data_folder *folder, const char *name,
                     const struct key_pair *pair, struct error *error)
{
    key->path = path_join(folder->path.text, name);
    key->pair = pair;
    key->was_writable = is_writable(key->path.text);
    key->text = file_read(key->path.text, KEYFILE_MAX_SIZE, &key->size, error);
    return key->text != NULL;
}

struct folder_watch *folder_watch_new(struct event_base *loop, const struct data_folder *folder,
                                      struct store *store, struct error *error)
{
    struct folder_watch *watch = memory_new(1, sizeof *watch);
    watch->store = store;
    watch->fd = -1;
    if (!note_key(&watch->keys[0], folder, SHARD_KEY_FILE, &folder->shard_key, error) ||
        !note_key(&watch->keys[1], folder, GATEWAY_KEY_FILE, &folder->gateway.key, error)) {
        folder_watch_free(watch);
        return NULL;
    }

    /* A user has only so many of these, which is no reason to stay down. */
    watch->fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watch->fd < 0 || inotify_add_watch(watch->fd, folder->path.text, CHANGES) < 0) {
        log_warning("can't watch %s (%s), so its files are checked only at writes and on request",
                    folder->path.text, strerror(errno));
        return watch;
    }

    watch->on_change = event_new(loop, watch->fd, EV_READ | EV_PERSIST, on_change, watch);
    event_add(watch->on_change, NULL);
    return watch;
}

void folder_watch_free(struct folder_watch *watch)
{
    if (watch == NULL) {
        return;
    }

    if (watch->on_change != NULL) {
        event_free(watch->on_change);
    }
    if (watch->fd >= 0) {
        close(watch->fd);
    }
    for (int i = 0; i < KEY_COUNT; i++) {
        free(watch->keys[i].text);
    }
    free(watch);
}
