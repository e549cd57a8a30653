# Summaries of the lines that tests/bench/run collects.

def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
def short: . * 100 | round / 100;
def row($name): select(length > 0) | "\($name): \(median | short) (\(min | short) to \(max | short))";

def of($program; $rooms): map(select(.program == $program and .rooms == $rooms));
def cost($program; $rooms): of($program; $rooms) | map(.us_per_player_tick);
def ratio(a; b): [a, b] | transpose | map(select(all) | .[0] / .[1]);

def table:
    (map(.rooms) | unique) as $sizes | $sizes[] as $rooms | "\n\($rooms) rooms",
    (("shard", "floor", "peer") as $program
     | cost($program; $rooms) | row("  \($program), µs per player per tick")),
    (ratio(cost("peer"; $rooms); cost("shard"; $rooms)) | row("  peer / shard")),
    (ratio(cost("shard"; $rooms); cost("floor"; $rooms)) | row("  shard / floor")),
    (ratio(cost("shard"; $rooms); cost("shard"; $sizes[0])) | row("  shard / shard at \($sizes[0])")),
    (of("shard"; $rooms)
     | (map(.cores) | row("  shard, cores")),
       (map(.late_over_10_ms_share * 100) | row("  shard, % of ticks over 10 ms late")),
       (map(.down_bytes_per_player_s) | row("  shard, bytes down per player per second")),
       (map(.kib_per_room) | row("  shard, KiB per room")),
       (map(.orders_on_tick_share * 100) | row("  shard, % of orders on their tick"))),
    (of("peer"; $rooms)
     | (map(.payload_bytes_per_player_s) | row("  peer, bytes down per player per second")),
       (map(.rss_kib_per_room_over_empty) | row("  peer, KiB per room")));

# One block for each program, with the columns rooms, median, least and most.
def curves:
    ("shard", "floor", "peer") as $program
    | "# \($program)",
      ((map(.rooms) | unique[]) as $rooms | cost($program; $rooms) | select(length > 0)
       | "\($rooms) \(median) \(min) \(max)"),
      "\n";
