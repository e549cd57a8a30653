#include "base/process/report.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum {
    CELL_SIZE = 2048,
    MAX_COLUMNS = 32,
    REAL_DIGITS = 12
};

static bool has_blanks(const json_t *texts)
{
    for (size_t i = 0; i < json_array_size(texts); i++) {
        const char *text = json_string_value(json_array_get(texts, i));
        if (text != NULL && strchr(text, ' ') != NULL) {
            return true;
        }
    }
    return false;
}

static void join_texts(char cell[CELL_SIZE], const json_t *texts, const char *gap)
{
    cell[0] = '\0';
    for (size_t i = 0; i < json_array_size(texts); i++) {
        const char *text = json_string_value(json_array_get(texts, i));
        text_append(cell, CELL_SIZE, "%s%s", i > 0 ? gap : "", text != NULL ? text : "-");
    }
}

static void format_cell(char cell[CELL_SIZE], const json_t *value, enum report_format format)
{
    bool for_people = format == REPORT_TABLE;
    switch (json_typeof(value)) {
    case JSON_STRING:
        text_copy(cell, CELL_SIZE, json_string_value(value));
        break;
    case JSON_INTEGER:
        text_format(cell, CELL_SIZE, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        break;
    case JSON_REAL:
        text_format(cell, CELL_SIZE, for_people ? "%.2f" : "%.12g", json_real_value(value));
        break;
    case JSON_ARRAY:
        join_texts(cell, value, for_people || has_blanks(value) ? ", " : " ");
        break;
    case JSON_TRUE:
        text_copy(cell, CELL_SIZE, "true");
        break;
    case JSON_FALSE:
        text_copy(cell, CELL_SIZE, "false");
        break;
    default:
        text_copy(cell, CELL_SIZE, for_people ? "-" : "");
        break;
    }
}

/* Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text. */
static void print_csv_cell(FILE *out, const char *cell, bool is_text, int column)
{
    bool is_formula = is_text && cell[0] != '\0' && strchr("=+-@", cell[0]) != NULL;
    bool quoted = strpbrk(cell, ",\";") != NULL;
    fprintf(out, "%s%s%s", column > 0 ? "," : "", quoted ? "\"" : "", is_formula ? "'" : "");
    for (; *cell != '\0'; cell++) {
        if (*cell == '"') {
            fputc('"', out);
        }
        fputc(*cell, out);
    }
    fputs(quoted ? "\"" : "", out);
}

static void print_table_cell(FILE *out, const char *cell, bool to_right, int width, bool is_last)
{
    int padding = width - text_width(cell);
    fprintf(out, "%*s%s%*s", to_right ? padding : 0, "", cell,
            is_last ? 0 : (to_right ? 0 : padding) + 2, "");
}

/* Prints a row's values or, as a heading, its keys. */
static void print_row(FILE *out, json_t *row, bool heading, enum report_format format,
                      const int widths[MAX_COLUMNS])
{
    const char *key;
    json_t *value;
    int column = 0;
    json_object_foreach (row, key, value) {
        char cell[CELL_SIZE];
        if (heading) {
            TEXT_COPY(cell, key);
        } else {
            format_cell(cell, value, format);
        }

        if (format == REPORT_CSV) {
            print_csv_cell(out, cell, json_is_string(value), column);
        } else {
            print_table_cell(out, cell, json_is_number(value), widths[column % MAX_COLUMNS],
                             column + 1 == (int)json_object_size(row));
        }
        column++;
    }
    fputc('\n', out);
}

static void print_rows(FILE *out, json_t *rows, enum report_format format)
{
    int widths[MAX_COLUMNS] = {0};
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        const char *key;
        json_t *value;
        int column = 0;
        json_object_foreach (row, key, value) {
            char cell[CELL_SIZE];
            format_cell(cell, value, format);
            int width = MAX(text_width(cell), text_width(key));
            widths[column % MAX_COLUMNS] = MAX(widths[column % MAX_COLUMNS], width);
            column++;
        }
    }

    if (json_array_size(rows) > 0) {
        print_row(out, json_array_get(rows, 0), true, format, widths);
    } else if (format == REPORT_TABLE) {
        fputs("none\n", out);
    }
    json_array_foreach (rows, index, row) {
        print_row(out, row, false, format, widths);
    }
}

/* A single value stands alone, so that a script can take it as it is. */
static void print_pairs(FILE *out, json_t *object)
{
    const char *key;
    json_t *value;
    int width = 0;
    json_object_foreach (object, key, value) {
        width = MAX(width, (int)strlen(key));
    }

    json_object_foreach (object, key, value) {
        char cell[CELL_SIZE];
        format_cell(cell, value, REPORT_TABLE);
        if (json_object_size(object) > 1) {
            fprintf(out, "%-*s  ", width, key);
        }
        fprintf(out, "%s\n", cell);
    }
}

static void print_array(FILE *out, json_t *array, enum report_format format)
{
    if (!json_is_string(json_array_get(array, 0))) {
        print_rows(out, array, format);
        return;
    }

    size_t index;
    json_t *text;
    json_array_foreach (array, index, text) {
        char cell[CELL_SIZE];
        format_cell(cell, text, format);
        if (format == REPORT_CSV) {
            print_csv_cell(out, cell, true, 0);
        }
        fprintf(out, "%s\n", format == REPORT_CSV ? "" : cell);
    }
}

static void print_sections(FILE *out, json_t *object, enum report_format format)
{
    const char *key;
    json_t *rows;
    const char *gap = "";
    json_object_foreach (object, key, rows) {
        fprintf(out, "%s[%s]\n", gap, key);
        print_array(out, rows, format);
        gap = "\n";
    }
}

/* Its arrays follow its other members, as sections. */
static void print_object(FILE *out, json_t *object, enum report_format format)
{
    json_t *members = json_object();
    json_t *sections = json_object();
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        json_object_set(json_is_array(value) ? sections : members, key, value);
    }

    if (format == REPORT_CSV && json_object_size(members) > 0) {
        json_t *rows = json_pack("[O]", members);
        print_rows(out, rows, format);
        json_decref(rows);
    } else {
        print_pairs(out, members);
    }
    if (json_object_size(members) > 0 && json_object_size(sections) > 0) {
        fputc('\n', out);
    }
    print_sections(out, sections, format);
    json_decref(members);
    json_decref(sections);
}

void report_print(FILE *out, json_t *value, enum report_format format)
{
    if (format == REPORT_JSON) {
        json_dumpf(value, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(REAL_DIGITS));
        fputc('\n', out);
    } else if (json_is_array(value)) {
        print_array(out, value, format);
    } else {
        print_object(out, value, format);
    }
}
