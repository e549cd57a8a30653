/* The chat line, replies and prompts, against staged messages. */
#include "tests/support/staged_game.h"

#define CTRL_U "\x15"
#define SHIFT_TAB "\x1b[Z"
#define PAGE_DOWN "\x1b[6~"

static struct staged_game *in_lobby(void)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_enter_room(staged, 1);
    return staged;
}

static struct staged_game *in_match(void)
{
    struct staged_game *staged = in_lobby();
    staged_game_begin_match(staged, false);
    return staged;
}

static const char *line_of(const struct staged_game *staged)
{
    return staged->game.app.chat.line.text;
}

static void answer_commands(struct staged_game *staged)
{
    staged_game_take(staged, &(struct message){MESSAGE_COMMANDS,
                                               .command_list = {.rows = {{"help"},
                                                                         {"friends"},
                                                                         {"friend", "NAME"},
                                                                         {"msg", "NAME TEXT"},
                                                                         {"party", "[NAME|leave]"}},
                                                                .rows_count = 5}});
}

static void answer_names(struct staged_game *staged, const char *name, int total)
{
    struct message message = {
        MESSAGE_PEOPLE,
        .people = {.asked = staged->last_people_question, .total = total, .rows_count = 1}};
    TEXT_COPY(message.people.rows[0].name, name);
    staged_game_take(staged, &message);
}

static void ask(struct staged_game *staged, enum prompt_kind kind, const char *yes, const char *no)
{
    struct message message = {MESSAGE_PROMPT, .prompt = {.kind = kind, .lasts_ms = 25000}};
    TEXT_FORMAT(message.prompt.text, "bob asks whether you would say %s.", yes);
    TEXT_COPY(message.prompt.yes, yes);
    TEXT_COPY(message.prompt.no, no);
    staged_game_take(staged, &message);
}

TEST(tab_completes_a_command_and_the_hint_gives_its_arguments)
{
    struct staged_game *staged = in_lobby();
    staged_game_type(staged, "/m\t");
    answer_commands(staged);
    assert_string_equal(line_of(staged), "/msg ");
    assert_contains(staged_game_screen(staged), "/msg NAME TEXT");

    staged_game_type(staged, CTRL_U "/fr\t");
    assert_string_equal(line_of(staged), "/friends ");
    staged_game_type(staged, "\t");
    assert_string_equal(line_of(staged), "/friend ");
    assert_contains(staged_game_screen(staged), "friends [friend]");
    staged_game_type(staged, SHIFT_TAB);
    assert_string_equal(line_of(staged), "/friends ");
    staged_game_type(staged, CTRL_U "/party l\t");
    assert_string_equal(line_of(staged), "/party leave ");

    staged_game_type(staged, KEY_ESCAPE);
    assert_null(staged->client->lookups.commands);
    assert_null(staged->client->lookups.names.answer);
}

TEST(tab_completes_people_in_any_case_and_quotes_a_name_with_a_space)
{
    struct staged_game *staged = in_lobby();
    staged_game_hear(staged, CHAT_PRIVATE, "Mary Ann", "hello");
    staged_game_type(staged, "/");
    answer_commands(staged);
    staged_game_type(staged, "msg mary a\t");
    assert_string_equal(line_of(staged), "/msg \"Mary Ann\" ");
    staged_game_type(staged, "ask BO\t\t");
    assert_string_equal(line_of(staged), "/msg \"Mary Ann\" ask bob ");
}

TEST(a_tab_waits_for_the_shards_names_with_one_question_out_at_a_time)
{
    struct staged_game *staged = in_lobby();
    staged_game_type(staged, "/");
    answer_commands(staged);
    staged_game_type(staged, "friend zo\t");
    assert_int_equal(staged->requests[MESSAGE_ASK_PEOPLE], 1);

    answer_names(staged, "bob", 500);
    assert_string_equal(staged->last_people_question.starting, "zo");
    answer_names(staged, "Zoë", 1);
    assert_string_equal(line_of(staged), "/friend Zoë ");
}

TEST(tab_shows_the_scores_only_while_nothing_is_being_typed)
{
    struct staged_game *staged = in_match();
    staged_game_type(staged, "\rb\t");
    assert_string_equal(line_of(staged), "bob ");
    assert_false(staged->game.app.match.shows_scores);
    staged_game_type(staged, "\r\t");
    assert_true(staged->game.app.match.shows_scores);
}

TEST(a_long_reply_can_be_read_in_a_match_and_the_next_key_puts_it_away)
{
    struct staged_game *staged = in_match();
    staged_game_type(staged, "/help\r");
    for (int i = 1; i <= 20; i++) {
        staged_game_hear(staged, CHAT_ROOM, "[shard]",
                         test_text("/command%d NAME: a line of help that is as wide as most", i));
    }
    staged_game_wait(staged, 20000);
    assert_contains(staged_game_screen(staged), "/command1 NAME: a line of help that is as wide");
    assert_lacks(staged_game_screen(staged), "/command20 NAME: a line");
    staged_game_type(staged, PAGE_DOWN);
    assert_contains(staged_game_screen(staged), "/command20 NAME: a line");

    staged_game_type(staged, KEY_ESCAPE);
    assert_lacks(staged_game_screen(staged), "The shard answers");
    assert_int_equal(staged->game.app.dialog.kind, DIALOG_NONE);
}

static int count_on_screen(struct staged_game *staged, const char *text)
{
    int count = 0;
    for (const char *at = staged_game_screen(staged); (at = strstr(at, text)) != NULL; at++) {
        count++;
    }
    return count;
}

TEST(a_reply_stays_up_when_the_shard_says_something_else)
{
    struct staged_game *staged = in_lobby();
    staged_game_type(staged, "/report 7\r");
    staged_game_hear(staged, CHAT_ROOM, "[shard]", "Report 7");
    staged_game_hear(staged, CHAT_ROOM, "[shard]", "> bob: evidence");
    staged_game_wait(staged, 3000);
    staged_game_hear(staged, CHAT_ROOM, "[shard]", "Your friend erin has arrived.");
    assert_contains(staged_game_screen(staged), "The shard answers");
    assert_contains(staged_game_screen(staged), "> bob: evidence");

    staged_game_type(staged, KEY_ESCAPE);
    assert_contains(staged_game_screen(staged), "Your friend erin");
}

TEST(a_short_reply_is_shown_once_and_then_goes_to_the_chat)
{
    struct staged_game *staged = in_match();
    staged_game_type(staged, "/hide\r");
    staged_game_hear(staged, CHAT_ROOM, "[shard]", "Hidden.");
    assert_int_equal(count_on_screen(staged, "Hidden."), 1);
    assert_lacks(staged_game_screen(staged), "[shard]");

    staged_game_type(staged, "\r");
    assert_int_equal(count_on_screen(staged, "Hidden."), 1);
    assert_contains(staged_game_screen(staged), "[shard]");
}

TEST(esc_puts_a_short_reply_away_and_stays_on_the_shard)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_type(staged, "/friends\r");
    staged_game_hear(staged, CHAT_SHARD, "[shard]", "None yet.");
    staged_game_type(staged, KEY_ESCAPE);
    assert_contains(staged_game_screen(staged), "[shard]: None yet.");
}

TEST(a_long_reply_leaves_the_chat_to_what_people_have_said)
{
    struct staged_game *staged = in_lobby();
    staged_game_hear(staged, CHAT_ROOM, "bob", "ready?");
    staged_game_type(staged, "/help\r");
    for (int i = 0; i < 20; i++) {
        staged_game_hear(staged, CHAT_ROOM, "[shard]", test_text("help %d", i));
    }
    staged_game_type(staged, KEY_ESCAPE);
    assert_contains(staged_game_screen(staged), "bob: ready?");
    assert_lacks(staged_game_screen(staged), "help 19");
}

TEST(a_reply_keeps_a_command_on_one_row_with_its_arguments)
{
    struct staged_game *staged = in_lobby();
    staged_game_type(staged, "/help\r");
    staged_game_hear(staged, CHAT_ROOM, "[shard]", "Talk: /msg NAME TEXT");
    staged_game_hear(
        staged, CHAT_ROOM, "[shard]",
        "Together: /friend NAME, /unfriend NAME, /friends, /invite NAME, /party [NAME|leave]");
    assert_contains(staged_game_screen(staged), "   /party [NAME|leave]");
}

TEST(the_hints_never_run_into_the_one_for_help)
{
    assert_contains(staged_game_screen(staged_game_new(REVISION_NEWEST)), " ? Help");
}

TEST(what_the_shard_says_unasked_never_covers_a_match)
{
    struct staged_game *staged = in_match();
    staged_game_hear(staged, CHAT_ROOM, "[shard]", "bob is online.");
    staged_game_hear(staged, CHAT_ROOM, "[shard]", "erin is online.");
    assert_lacks(staged_game_screen(staged), "The shard answers");
    assert_contains(staged_game_screen(staged), "erin");
}

TEST(private_and_party_lines_go_with_the_player_and_outlast_a_long_history)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_hear(staged, CHAT_SHARD, "erin", "public");
    staged_game_hear(staged, CHAT_PARTY, "bob", "ready?");
    staged_game_take(staged,
                     &(struct message){MESSAGE_CHAT, .chat_line = {.id = 900,
                                                                   .channel = CHAT_PRIVATE,
                                                                   .sender = "alice",
                                                                   .time = staged->game.app.wall_s,
                                                                   .text = "psst",
                                                                   .recipient = "erin"}});
    staged_game_enter_room(staged, 1);
    assert_int_equal(staged->client->chat.count, 2);

    for (int i = 0; i < CHAT_HISTORY; i++) {
        staged_game_take(staged, &(struct message){
                                     MESSAGE_CHAT,
                                     .chat_line = {.id = 100 + i, .sender = "bob", .text = "old"}});
    }
    assert_contains(staged_game_screen(staged), "[party] bob: ready?");
    assert_contains(staged_game_screen(staged), "[private] to erin: psst");
}

TEST(another_shards_line_is_not_mistaken_for_a_kept_one_with_its_id)
{
    struct chat chat = {0};
    struct reply reply = {0};
    struct chat_line kept = {.id = 1, .channel = CHAT_PRIVATE, .sender = "bob", .text = "come"};
    struct chat_line other = {.id = 1, .sender = "erin", .text = "welcome"};
    assert_true(conversation_add(&chat, &reply, &kept, 0));
    conversation_forget_ids(&chat, &reply);
    assert_true(conversation_add(&chat, &reply, &other, 0));
    assert_false(conversation_add(&chat, &reply, &kept, 0));
    chat_clear(&chat);
}

TEST(a_prompt_counts_down_and_takes_no_key_that_steers_or_types)
{
    struct staged_game *staged = in_match();
    ask(staged, PROMPT_VOTE, "/yes", "/no");
    assert_contains(staged_game_screen(staged), "25 s  Ctrl-Y Yes  Ctrl-N No");
    staged_game_type(staged, "yn \rmy line");
    staged_game_wait(staged, 5000);
    assert_contains(staged_game_screen(staged), "20 s");
    assert_int_equal(staged->requests[MESSAGE_SAY], 0);

    staged_game_type(staged, KEY_CTRL_Y);
    assert_string_equal(staged->last_said.text, "/yes");
    assert_lacks(staged_game_screen(staged), "Ctrl-Y");
    assert_contains(staged_game_screen(staged), "Say: my line");
}

TEST(a_click_answers_a_prompt_in_a_match_and_over_a_half_typed_line)
{
    struct staged_game *staged = in_match();
    ask(staged, PROMPT_VOTE, "/yes", "/no");
    staged_game_click(staged, "Ctrl-N");
    assert_string_equal(staged->last_said.text, "/no");

    staged_game_type(staged, "\rhalf");
    ask(staged, PROMPT_FRIEND, "/friend \"bob\"", "");
    staged_game_click(staged, "Ctrl-Y");
    assert_string_equal(staged->last_said.text, "/friend \"bob\"");
    assert_contains(staged_game_screen(staged), "Say: half");
}

TEST(an_answer_meant_for_one_prompt_never_goes_to_the_next)
{
    struct staged_game *staged = in_lobby();
    ask(staged, PROMPT_FRIEND, "/friend \"bob\"", "");
    ask(staged, PROMPT_VOTE, "/yes", "/no");
    staged_game_type(staged, KEY_CTRL_Y);
    assert_int_equal(staged->requests[MESSAGE_SAY], 0);

    staged_game_wait(staged, 1000);
    staged_game_type(staged, KEY_CTRL_Y KEY_CTRL_Y);
    assert_int_equal(staged->requests[MESSAGE_SAY], 1);
    assert_contains(staged_game_screen(staged), "/friend");

    staged_game_wait(staged, 1000);
    staged_game_type(staged, KEY_CTRL_N);
    assert_int_equal(staged->requests[MESSAGE_SAY], 1);
    assert_lacks(staged_game_screen(staged), "Ctrl-Y");
}

TEST(a_prompt_goes_when_it_lapses_or_is_taken_back_and_a_vote_stays_in_its_room)
{
    struct staged_game *staged = in_lobby();
    ask(staged, PROMPT_INVITATION, "/party \"bob\"", "");
    staged_game_wait(staged, 25000);
    assert_lacks(staged_game_screen(staged), "Ctrl-Y");

    ask(staged, PROMPT_INVITATION, "/party \"bob\"", "");
    ask(staged, PROMPT_VOTE, "/yes", "/no");
    staged_game_take(staged, &(struct message){MESSAGE_WATCHING, .watching = {"Room 2"}});
    staged_game_begin_match(staged, true);
    assert_contains(staged_game_screen(staged), "/party");
    staged_game_take(staged, &(struct message){MESSAGE_PROMPT, .prompt.kind = PROMPT_INVITATION});
    assert_lacks(staged_game_screen(staged), "Ctrl-Y");
}

TEST(keys_in_a_room_are_reported_at_most_six_times_in_the_idle_time)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_type(staged, KEY_DOWN_ARROW);
    staged_game_enter_room(staged, 1);
    staged_game_wait(staged, 20000);
    assert_int_equal(staged->requests[MESSAGE_STILL_HERE], 0);

    for (int64_t end_ms = staged->now_ms + STAGED_IDLE_SECONDS * MS_PER_S;
         staged->now_ms < end_ms;) {
        staged_game_type(staged, "z");
    }
    assert_int_equal(staged->requests[MESSAGE_STILL_HERE], 6);
    staged_game_click(staged, "bob");
    assert_int_equal(staged->requests[MESSAGE_STILL_HERE], 7);
}

TEST(what_the_shard_says_on_the_way_into_a_match_is_shown_there_but_not_the_lobbys_talk)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    staged_game_enter_room(staged, 1);
    staged_game_hear(staged, CHAT_ROOM, "bob", "earlier");
    staged_game_hear(staged, CHAT_ROOM, "[shard]", "Opposed.");
    staged_game_begin_match(staged, false);
    assert_contains(staged_game_screen(staged), "Opposed.");
    assert_lacks(staged_game_screen(staged), "earlier");
}

TEST(a_call_to_a_room_ends_on_getting_there_by_any_way)
{
    struct staged_game *staged = staged_game_new(REVISION_NEWEST);
    ask(staged, PROMPT_CALL, "/room Room 2", "");
    staged_game_enter_room(staged, 1);
    assert_contains(staged_game_screen(staged), "Ctrl-Y");
    staged_game_enter_room(staged, 2);
    assert_lacks(staged_game_screen(staged), "Ctrl-Y");
}
