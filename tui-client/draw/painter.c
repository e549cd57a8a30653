#include "tui-client/draw/painter.h"

#include "client/ui/reply.h"
#include "tui-client/draw/chat_pane.h"
#include "tui-client/draw/panel.h"
#include "tui-client/draw/widgets.h"

enum {
    LEAST_COLUMNS_FOR_BOTH = 38 /* a title and the link */
};

void painter_draw_chat(const struct painter *painter, struct rect box, const char *title)
{
    const struct app *app = painter->app;
    const struct client *client = app->client;
    struct rect inside = widget_box(painter->canvas, box, title, INK_PAPER);
    struct chat chat;
    reply_list_chat(app, 0, &chat);
    chat_pane_draw(painter->canvas, inside, &chat, client->welcome.player_id, app->wall_s,
                   INK_PAPER);

    struct link_status link = link_status_of(&client->connection.meter);
    panel_draw_link(painter->canvas,
                    rect_row(inside, inside.width < LEAST_COLUMNS_FOR_BOTH ? inside.height : -1),
                    &link);
    if (app->chat.scroll > 0) {
        canvas_label(painter->canvas, rect_row(inside, inside.height), ALIGN_RIGHT, plain(INK_GOLD),
                     " Page-Down: %d newer ", app->chat.scroll);
    }
}

void painter_draw_notes(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    struct chat notes;
    reply_list_notes(app, &notes);
    chat_pane_draw(painter->canvas, area, &notes, app->client->welcome.player_id, app->wall_s,
                   INK_PAPER);
}
