#include "gfx-client/draw/type.h"

#include "base/macros.h"
#include "base/text.h"

#include <fontconfig/fontconfig.h>
#include <math.h>
#include <string.h>
#include <utf8proc.h>

enum {
    LINE_SIZE = 1024
};

static const struct {
    float size;
    bool bold;
} faces[FACE_COUNT] = {
    [FACE_SMALL] = {18},         [FACE_TEXT] = {21},       [FACE_BOLD] = {21, true},
    [FACE_HEADING] = {28, true}, [FACE_NAME] = {60, true}, [FACE_TITLE] = {112, true}};

static TTF_Font *open_font(const struct type *type, enum face face, uint32_t character)
{
    FcCharSet *needed = FcCharSetCreate();
    FcCharSetAddChar(needed, character);
    FcPattern *wish =
        FcNameParse((const FcChar8 *)(faces[face].bold ? "sans-serif:bold:scalable=true"
                                                       : "sans-serif:scalable=true"));
    FcPatternAddCharSet(wish, FC_CHARSET, needed);
    FcConfigSubstitute(NULL, wish, FcMatchPattern);
    FcDefaultSubstitute(wish);

    FcResult result;
    FcChar8 *file;
    FcPattern *found = FcFontMatch(NULL, wish, &result);
    TTF_Font *font =
        found != NULL && FcPatternGetString(found, FC_FILE, 0, &file) == FcResultMatch
            ? TTF_OpenFont((const char *)file, (int)lroundf(faces[face].size * type->scale))
            : NULL;
    if (found != NULL) {
        FcPatternDestroy(found);
    }
    FcPatternDestroy(wish);
    FcCharSetDestroy(needed);
    return font;
}

static void forget_all(struct type *type)
{
    for (int i = 0; i < KEPT_LINES; i++) {
        if (type->lines[i].texture != NULL) {
            SDL_DestroyTexture(type->lines[i].texture);
        }
    }
    for (int i = 0; i < FACE_COUNT * FONTS_PER_FACE; i++) {
        TTF_CloseFont(type->fonts[i / FONTS_PER_FACE][i % FONTS_PER_FACE]);
    }
    *type = (struct type){type->display};
}

void type_follow_scale(struct type *type)
{
    if (type->scale != type->display->scale) {
        forget_all(type);
        type->scale = type->display->scale;
        for (enum face face = 0; face < FACE_COUNT; face++) {
            type->fonts[face][0] = open_font(type, face, 'a');
        }
    }
}

bool type_open(struct type *type, const struct display *display, struct error *error)
{
    type->display = display;
    if (TTF_Init() == 0) {
        type_follow_scale(type);
    }
    return type->fonts[FACE_TEXT][0] != NULL ||
           FAIL(error, "no font is installed; install one, such as Debian's fonts-dejavu-core");
}

void type_close(struct type *type)
{
    if (type->display != NULL) {
        forget_all(type);
        TTF_Quit();
    }
}

/* One that has the first character that the usual font lacks. */
static TTF_Font *choose_font(struct type *type, enum face face, const char *text)
{
    TTF_Font **fonts = type->fonts[face];
    int32_t character = 'a';
    for (utf8proc_ssize_t size;
         *text != '\0' && fonts[0] != NULL &&
         (character < 0x80 || TTF_GlyphIsProvided32(fonts[0], (uint32_t)character)) &&
         (size = utf8proc_iterate((const uint8_t *)text, -1, &character)) > 0;) {
        text += size;
    }

    for (int i = 0; i < FONTS_PER_FACE; i++) {
        fonts[i] = fonts[i] != NULL ? fonts[i] : open_font(type, face, (uint32_t)character);
        if (fonts[i] != NULL && TTF_GlyphIsProvided32(fonts[i], (uint32_t)character)) {
            return fonts[i];
        }
    }
    return fonts[0];
}

/* Measured, but not drawn until it is needed. */
static struct kept_line *find_line(struct type *type, enum face face, const char *text)
{
    uint64_t hash = (UINT64_C(0xCBF29CE484222325) ^ face) * UINT64_C(0x100000001B3);
    for (const char *at = text; *at != '\0'; at++) {
        hash = (hash ^ (uint8_t)*at) * UINT64_C(0x100000001B3);
    }

    struct kept_line *line = &type->lines[(hash ^ hash >> 32) % KEPT_LINES];
    if (line->hash != hash) {
        if (line->texture != NULL) {
            SDL_DestroyTexture(line->texture);
        }
        *line = (struct kept_line){hash};
        TTF_SizeUTF8(choose_font(type, face, text), text, &line->width, &line->height);
    }
    return line;
}

float type_width(struct type *type, enum face face, const char *text)
{
    return (float)find_line(type, face, text)->width / type->scale;
}

size_t type_fit(struct type *type, enum face face, const char *text, float width, bool by_words)
{
    if (type_width(type, face, text) <= width + 1) {
        return strlen(text);
    }

    int codepoints = 0;
    TTF_MeasureUTF8(choose_font(type, face, text), text, (int)(MAX(width, 1) * type->scale), NULL,
                    &codepoints);
    size_t limit = 0;
    for (; text[limit] != '\0' && (codepoints > 0 || (text[limit] & 0xC0) == 0x80); limit++) {
        if ((text[limit] & 0xC0) != 0x80) {
            codepoints--;
        }
    }

    size_t size = text_character_size(text);
    while (text[size] != '\0' && size + text_character_size(text + size) <= limit) {
        size += text_character_size(text + size);
    }
    for (size_t at = size; by_words && at > size / 3; at--) {
        if (text[at] == ' ') {
            return at + 1;
        }
    }
    return size;
}

float type_draw(struct type *type, struct box box, enum align align, enum face face, colour paint,
                const char *text)
{
    char cut[LINE_SIZE];
    if (text[0] == '\0' || box.width < faces[face].size / 2 || box.height < faces[face].size) {
        return 0;
    }
    if (type_width(type, face, text) > box.width + faces[face].size / 2) {
        TEXT_FORMAT(cut, "%.*s…",
                    (int)type_fit(type, face, text, box.width - faces[face].size, false), text);
        text = cut;
    }

    struct kept_line *line = find_line(type, face, text);
    SDL_Surface *surface = line->texture == NULL
                               ? TTF_RenderUTF8_Blended(choose_font(type, face, text), text,
                                                        (SDL_Color){255, 255, 255, 255})
                               : NULL;
    if (surface != NULL) {
        line->texture = SDL_CreateTextureFromSurface(type->display->renderer, surface);
        line->width = surface->w;
        line->height = surface->h;
        SDL_FreeSurface(surface);
    }

    SDL_Rect room = display_pixels(type->display, box);
    SDL_Rect target = {room.x + (room.w - line->width) * (int)align / 2,
                       room.y + (room.h - line->height) / 2, line->width, line->height};
    SDL_SetTextureColorMod(line->texture, (uint8_t)(paint >> 16), (uint8_t)(paint >> 8),
                           (uint8_t)paint);
    SDL_RenderCopy(type->display->renderer, line->texture, NULL, &target);
    return (float)line->width / type->scale;
}
