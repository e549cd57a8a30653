#include "tui-client/draw/stage.h"

#include <math.h>

enum {
    BRAILLE = 0x2800
};

const enum ink tone_inks[TONE_COUNT] = {
    [TONE_PLAIN] = INK_BRIGHT,    [TONE_OWN] = INK_OWN, [TONE_GOOD] = INK_GOOD,
    [TONE_WAITING] = INK_WAITING, [TONE_BAD] = INK_BAD, [TONE_ALLY] = INK_ALLY,
    [TONE_ENEMY] = INK_ENEMY};

enum ink stage_ink(enum allegiance allegiance)
{
    static const enum ink inks[] = {
        [ALLEGIANCE_OWN] = INK_OWN, [ALLEGIANCE_ALLY] = INK_ALLY, [ALLEGIANCE_ENEMY] = INK_ENEMY};
    return inks[allegiance];
}

uint32_t stage_badge(const struct canvas *canvas, enum allegiance allegiance)
{
    return GLYPH(canvas, U"●■◆"[allegiance], (uint32_t) "@OX"[allegiance]);
}

int stage_octant(float heading)
{
    return map_round_down(heading / (float)M_PI_4 + 0.5F) & 7;
}

uint32_t stage_arrow(const struct canvas *canvas, float heading)
{
    return GLYPH(canvas, U"▶◢▼◣◀◤▲◥"[stage_octant(heading)],
                 (uint32_t) ">JvL<F^7"[stage_octant(heading)]);
}

void stage_put(const struct stage *stage, struct screen_spot at, uint32_t glyph, struct style style)
{
    if (rect_contains(stage->map->rect, at.x, at.y)) {
        canvas_put(stage->canvas, at.x, at.y, glyph, style);
    }
}

void stage_put_at(const struct stage *stage, struct spot spot, uint32_t glyph, struct style style)
{
    stage_put(stage, map_project(stage->map, spot), glyph, style);
}

void stage_put_dot(const struct stage *stage, struct screen_spot at, struct style style)
{
    static const uint8_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

    const struct cell *cell = canvas_cell(stage->canvas, at.x, at.y);
    bool shares = cell != NULL && (cell->glyph & ~0xFFU) == BRAILLE && cell->ink == style.ink;
    stage_put(stage, at,
              (shares ? cell->glyph : BRAILLE) |
                  bits[MIN((int)(at.within_y * 4), 3)][at.within_x >= 0.5F],
              style);
}

void stage_put_speck(const struct stage *stage, struct spot spot, char ascii, enum ink ink)
{
    struct screen_spot at = map_project(stage->map, spot);
    if (!map_is_open(stage->map, at.x, at.y)) {
        return;
    }
    if (stage->canvas->unicode) {
        stage_put_dot(stage, at, plain(ink));
    } else {
        stage_put(stage, at, (uint32_t)ascii, plain(ink));
    }
}

struct rect stage_cells_around(const struct stage *stage, struct spot centre, float radius)
{
    struct rect bounds = stage->map->rect;
    struct screen_spot first =
        map_project(stage->map, (struct spot){centre.x - radius, centre.y - radius});
    struct screen_spot last =
        map_project(stage->map, (struct spot){centre.x + radius, centre.y + radius});
    int left = MAX(first.x, bounds.x);
    int top = MAX(first.y, bounds.y);
    return (struct rect){left, top, MIN(last.x + 1, bounds.x + bounds.width) - left,
                         MIN(last.y + 1, bounds.y + bounds.height) - top};
}
