#include "web/http/exchange.h"

#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

bool exchange_text_is_clean(const char *text)
{
    while (*text != '\0') {
        int32_t codepoint;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &codepoint);
        if (size <= 0 || !text_codepoint_is_clean(codepoint)) {
            return false;
        }
        text += size;
    }
    return true;
}

const char *request_argument(const struct http_request *request, const char *key)
{
    const char *value =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, key);
    return value != NULL && exchange_text_is_clean(value) ? value : "";
}

const char *request_header(const struct http_request *request, const char *name)
{
    const char *value = MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
    return value != NULL ? value : "";
}

static void drop_body(struct http_reply *reply)
{
    buffer_release(&reply->body);
    if (reply->large_body != NULL) {
        MHD_destroy_response(reply->large_body);
    }
}

void http_reply_text(struct http_reply *reply, unsigned status, const char *text)
{
    drop_body(reply);
    *reply = (struct http_reply){status, "text/plain; charset=utf-8"};
    buffer_append(&reply->body, text, strlen(text));
    buffer_append(&reply->body, "\n", 1);
}

static int append_json(const char *bytes, size_t size, void *body)
{
    buffer_append(body, bytes, size);
    return 0;
}

void http_reply_json(struct http_reply *reply, unsigned status, json_t *value)
{
    enum {
        DIGITS = 15
    };

    drop_body(reply);
    *reply = (struct http_reply){status, "application/json"};
    json_dump_callback(value, append_json, &reply->body,
                       JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    buffer_append(&reply->body, "\n", 1);
    json_decref(value);
}
