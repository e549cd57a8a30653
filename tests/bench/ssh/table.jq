# The table of the lines that tests/bench/ssh/run collects.
include "summary";

def names: {
    core_percent_each: "% of a core, each",
    first_core_percent_each: "  without the shard",
    times_cheaper: "times cheaper than Wish",
    kib_each: "KiB, each",
    bytes_per_s_each: "bytes a second, each",
    updates_per_s_each: "frames a second",
    join_s: "seconds until all are in",
    lost: "players lost",
    chat_p50_ms: "Enter to chat line, p50 ms",
    chat_p99_ms: "Enter to chat line, p99 ms",
    turn_p50_ms: "arrow to new heading, p50 ms",
    turn_p99_ms: "arrow to new heading, p99 ms",
    first_login_ms: "first login, ms",
    later_login_ms: "later logins, ms"
};

def three_digits: if . == 0 then 0 else pow(10; [2 - (log10 | floor), 0] | max) as $scale | . * $scale | round / $scale end;
def spread: "\(median | three_digits) (\(min | three_digits) to \(max | three_digits))";

# Takes the lines of one pass.
def with_ratio:
    (map(select(.server == "wish"))[0].core_percent_each) as $wish
    | map(if $wish and .server != "wish" then .times_cheaper = $wish / .core_percent_each else . end);

def ssh_table:
    group_by([.run, .players])[] | "\n\(.[0].run), \(.[0].players) players",
    (group_by(.pass) | map(with_ratio) | add | group_by(.server)[] | "  \(.[0].server)",
     ((names | to_entries[]) as $name | map(.[$name.key] | values) | select(length > 0)
      | "    \($name.value + " " * 30 | .[:30])\(spread)"));
