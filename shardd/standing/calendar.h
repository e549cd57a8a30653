/* Dates and times as an admin types them, with their zones. ICU knows the zones and summer time. */
#pragma once

#include "base/error.h"
#include "shardd/rooms/access/charter.h"

enum {
    SPAN_TEXT_SIZE = 48
};

/* Such as "2027-01-08T19:00Z" or "2027-01-08 20:00 Europe/Berlin". It sets the start and the zone.
 */
bool calendar_parse(struct timetable *timetable, const char *text, struct error *error);

/* Its first start after that moment, at the same hour in its zone. 0 unless it is weekly. */
int64_t calendar_next_week(const struct timetable *timetable, int64_t after_s);

/* In its largest unit, such as "10 minutes". */
void calendar_format_span(int64_t span_s, char text[SPAN_TEXT_SIZE]);
