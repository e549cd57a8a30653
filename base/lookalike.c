#include "base/lookalike.h"

#include <uchar.h>

#include "base/macros.h"

/* Each row pairs letters with what they resemble, position by position. */
static const struct {
    const char32_t *letters;
    const char *latin;
} scripts[] = {
    {U"АВЕЅІЈКМНОРСТУХҮԚԜӀԌЗЬ", "ABESIJKMHOPCTYXYQWIG3b"},        /* Cyrillic capitals */
    {U"аеѕіјорсухһԁԛԝӏүѵѡгь", "aesijopcyxhdqwlyvwrb"},            /* Cyrillic */
    {U"ΑΒΕΖΗΙΚΜΝΟΡΤΥΧϜͿϺ", "ABEZHIKMNOPTYXFJM"}, /* Greek capitals */
    {U"αγηικνορυχωϳ", "aynikvopuxwj"},                            /* Greek */
    {U"ՕՍՏԼօսհոզցա", "OUSLouhnqgw"},                              /* Armenian */
    {U"ᎪᏴᏟᎠᎬᏀᎻᎫᏦᏞᎷᏢᏒᏚᎢᏙᎳᏃᎩᎥ", "ABCDEGHJKLMPRSTVWZYi"},            /* Cherokee */
    {U"ꓮꓐꓚꓓꓰꓝꓖꓧꓲꓙꓗꓡꓟꓠꓳꓑꓣꓢꓔꓴꓦꓪꓫꓬꓜ", "ABCDEFGHIJKLMNOPRSTUVWXYZ"},  /* Lisu */
    {U"ⲀⲂⲎⲒⲔⲘⲚⲞⲢⲤⲦⲨⲬⲟⲣⲥ", "ABHIKMNOPCTYXopc"},                    /* Coptic */
    {U"ⴹⵏⵔⵝ", "EIOX"},                                            /* Tifinagh */
    {U"ɑɡıȷɩǀᴄᴏᴜᴠᴡᴢꜱ", "agijilcouvwzs"},                          /* phonetic Latin */
    {U"०০੦૦୦௦౦೦൦๐໐၀ഠဝ", "oooooooooooooo"},                        /* rings of South and East Asia */
};

int32_t lookalike_latin(int32_t codepoint)
{
    for (int script = 0; script < COUNT_OF(scripts); script++) {
        for (int i = 0; scripts[script].latin[i] != '\0'; i++) {
            if ((int32_t)scripts[script].letters[i] == codepoint) {
                return scripts[script].latin[i];
            }
        }
    }
    return codepoint;
}
