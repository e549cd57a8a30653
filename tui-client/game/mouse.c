#include "tui-client/game/mouse.h"

#include "client/app/input.h"

static bool is_on_field(const struct app *app, const struct map *field, int x, int y)
{
    return input_has_helm(app) && app->match.has_picture && rect_contains(field->rect, x, y);
}

bool mouse_take(struct mouse *mouse, struct app *app, const struct map *field,
                const struct key *report)
{
    mouse->x = report->column - 1;
    mouse->y = report->row - 1;
    if (report->stroke == STROKE_UP) {
        input_strike(app, app->options.keys[ACTION_FIRE], STROKE_UP);
        return false;
    }

    if (report->name[0] != '\0') {
        input_note_presence(app);
    }
    if (key_is(report, "up") || key_is(report, "down")) {
        if (!app->keys.is_binding && !app_shows(app, SCREEN_MATCH)) {
            input_strike(app, report->name, STROKE_TAP);
        }
    } else if (report->name[0] != '\0' && is_on_field(app, field, mouse->x, mouse->y)) {
        input_click_map(app, spot_of(map_point_of_cell(field, mouse->x, mouse->y)),
                        key_is(report, "left"));
    } else if (key_is(report, "left")) {
        mouse->has_click = true;
        mouse->click = (struct probe){mouse->x, mouse->y};
    }
    return report->name[0] != '\0';
}

void mouse_finish_click(struct mouse *mouse, struct app *app)
{
    mouse->has_click = false;
    if (mouse->click.has_hit && !app->keys.is_binding) {
        input_take_click(app, &mouse->click.click, mouse->click.across);
    }
}

/* Motion is asked for only once a click has shown that the player aims so, since it is much to
 * send. */
enum mouse_mode mouse_follow(const struct mouse *mouse, struct app *app, const struct map *field)
{
    bool aims = app->match.follows_mouse && app_shows(app, SCREEN_MATCH);
    if (aims && is_on_field(app, field, mouse->x, mouse->y)) {
        input_point_at(app, spot_of(map_point_of_cell(field, mouse->x, mouse->y)));
    }

    if (!app->options.mouse) {
        return MOUSE_OFF;
    }
    return aims ? MOUSE_MOTION : MOUSE_CLICKS;
}
