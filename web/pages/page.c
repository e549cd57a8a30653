#include "web/pages/page.h"

#include "base/log.h"

void page_render_bare(struct site *site, struct http_reply *reply, const char *template_name,
                      json_t *model)
{
    struct error error;
    buffer_release(&reply->body);
    reply->type = "text/html; charset=utf-8";
    if (!templates_render(&site->templates, template_name, model, &reply->body, &error)) {
        static struct log_limit failures;
        log_limited(&failures, LOG_LEVEL_WARNING, "can't make a page: %s", error.text);
        http_reply_text(reply, MHD_HTTP_INTERNAL_SERVER_ERROR, "This page can't be made.");
    }
    json_decref(model);
}

void page_render(struct site *site, struct http_reply *reply, const char *template_name,
                 json_t *model)
{
    const struct archive *archive = &site->archive;
    const struct shard_facts *facts = &archive->facts;
    if (archive->is_open && !facts->is_private && !live_says_private(site->live)) {
        bool has_war = facts->has_war && archive->catalog->campaign.region_count > 0;
        json_object_set_new(model, "shard",
                            json_pack("{ss ss sb}", "name", facts->name, "contact",
                                      facts->operator_contact, "has_war", has_war));
    }
    page_render_bare(site, reply, template_name, model);
}

void page_refuse(struct site *site, struct http_reply *reply, unsigned status, const char *words)
{
    buffer_release(&reply->body);
    *reply = (struct http_reply){status};
    page_render(site, reply, "refusal.html",
                json_pack("{ss si ss}", "title", MHD_get_reason_phrase_for(status), "status",
                          status, "words", words));
}
