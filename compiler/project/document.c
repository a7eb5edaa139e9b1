/* YAML as a plain tree. The tree is built from libyaml's events, since its own loader has no limit
 * on depth and follows aliases. */
#include "project/document.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "core/base/utf8.h"
#include "model/names.h"
#include "support/suggest.h"
#include "support/table.h"

struct document_reader {
    yaml_parser_t parser;
    yaml_event_t event;
    const struct source *source;
    const char *text;  /* what libyaml reads */
    size_t characters; /* how many come before `offset` */
    size_t offset;
    struct report *report;
};

/* libyaml refuses a whole file for one byte that is not printable UTF-8, even in a comment. */
static const char *without_stray_bytes(struct pool *pool, const struct source *source)
{
    char *const text = pool_copy(pool, source->text, source->size);
    for (size_t at = 0; at < source->size;) {
        uint32_t code = (uint8_t)text[at];
        const size_t size = code < 0x80 ? 1 : svl_utf8_decode(text + at, source->size - at, &code);
        const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
        if (size == 0 || (is_control && code != '\t' && code != '\n' && code != '\r'))
            text[at++] = '?';
        else
            at += size;
    }
    return text;
}

/* Turns libyaml's count of characters into an offset in bytes. Its marks come nearly in order, so
 * the walk from the last one is short. */
static size_t offset_of(struct document_reader *reader, yaml_mark_t mark)
{
    while (reader->characters < mark.index && reader->offset < reader->source->size) {
        while (!starts_character(reader->text[++reader->offset]))
            continue;
        reader->characters++;
    }
    while (reader->characters > mark.index) {
        while (!starts_character(reader->text[--reader->offset]))
            continue;
        reader->characters--;
    }
    return reader->offset;
}

static struct location event_location(struct document_reader *reader)
{
    const size_t start = offset_of(reader, reader->event.start_mark);
    const size_t end = offset_of(reader, reader->event.end_mark);
    return (struct location){reader->source, start, end > start ? end - start : 0};
}

static bool advance(struct document_reader *reader)
{
    const yaml_parser_t *const parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    expect_memory(parser->error != YAML_MEMORY_ERROR);
    const size_t offset = parser->error == YAML_READER_ERROR
                              ? parser->problem_offset
                              : offset_of(reader, parser->problem_mark);
    struct diagnostic *const error = report_error(
        reader->report, (struct location){reader->source, offset, 1}, "this is not YAML: %s%s%s",
        parser->problem, parser->context ? " " : "", parser->context ? parser->context : "");
    if (reader->text[offset] == '\t')
        error->help = "indent with spaces: YAML does not allow tabs";
    else if (reader->text[offset] == ':')
        error->help = "line the keys up, and put quotes around a value that holds `: `";
    return false;
}

static struct document *read_part(struct document_reader *reader, size_t depth);

static bool admit_key(struct document_reader *reader, struct table *keys,
                      const struct document *key)
{
    if (!document_expect(key, DOCUMENT_TEXT, "a key", "a name", reader->report))
        return false;
    const struct document *const first = table_get(keys, key->text);
    if (first)
        report_error(reader->report, key->location, "`%s` is given twice", key->text)->help =
            pool_format(reader->report->pool, "merge it with the one on line %zu",
                        location_position(first->location).line);
    table_set(reader->report->pool, keys, key->text, key);
    return !first;
}

static bool read_items(struct document_reader *reader, struct document *part, size_t depth)
{
    struct table keys = {0};
    if (depth == MAX_DOCUMENT_DEPTH) {
        report_error(reader->report, part->location, "this is nested more than %d deep",
                     MAX_DOCUMENT_DEPTH);
        return false;
    }
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT ||
            reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        struct document *const item = read_part(reader, depth + 1);
        const bool is_key = part->kind == DOCUMENT_MAP && part->count % 2 == 0;
        if (!item || (is_key && !admit_key(reader, &keys, item)))
            break;
        document_add(reader->report->pool, part, item);
    }
    return false;
}

/* Reads the part that the current event starts. */
static struct document *read_part(struct document_reader *reader, size_t depth)
{
    const yaml_event_t *const event = &reader->event;
    struct document *const part = document_new(reader->report->pool, DOCUMENT_TEXT);
    part->location = event_location(reader);
    if (event->type == YAML_ALIAS_EVENT) {
        report_error(reader->report, part->location, "YAML aliases are not read")->help =
            "write the value out, or put quotes around it if it is text";
        return NULL;
    }
    if (event->type != YAML_SCALAR_EVENT) {
        part->kind = event->type == YAML_MAPPING_START_EVENT ? DOCUMENT_MAP : DOCUMENT_LIST;
        return read_items(reader, part, depth) ? part : NULL;
    }
    part->text =
        pool_copy(reader->report->pool, event->data.scalar.value, event->data.scalar.length);
    part->is_quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (strlen(part->text) == event->data.scalar.length)
        return part;
    report_error(reader->report, part->location, "this text holds a NUL");
    return NULL;
}

static struct document *read_stream(struct document_reader *reader)
{
    struct document *top = NULL;
    while (advance(reader)) {
        const yaml_event_type_t type = reader->event.type;
        if (type == YAML_STREAM_END_EVENT && !top) {
            top = document_new(reader->report->pool, DOCUMENT_TEXT);
            top->location.source = reader->source;
        }
        if (type == YAML_STREAM_END_EVENT)
            return top;
        if (type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (top) {
            report_error(reader->report, event_location(reader),
                         "a second YAML document starts here")
                ->help = "delete this line";
            break;
        }
        if (!advance(reader) || !(top = read_part(reader, 0)))
            break;
    }
    return NULL;
}

static bool has_conflict(const struct source *source, struct report *report)
{
    for (size_t i = 0; i < source->line_count; i++) {
        const char *const line = source->text + source->line_starts[i];
        /* Git's markers, then Perforce's. */
        if (strncmp(line, "<<<<", 4) == 0 || strncmp(line, "====", 4) == 0 ||
            strncmp(line, ">>>>", 4) == 0) {
            const struct location marker = {source, source->line_starts[i], strcspn(line, " \n")};
            report_error(report, marker, "a merge conflict is not resolved here");
            return true;
        }
    }
    return false;
}

struct document *document_read(const struct source *source, struct report *report)
{
    if (has_conflict(source, report))
        return NULL;
    struct document_reader reader = {
        .source = source,
        .text = without_stray_bytes(report->pool, source),
        .report = report,
    };
    expect_memory(yaml_parser_initialize(&reader.parser));
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)reader.text, source->size);
    struct document *const top = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return top;
}

bool document_expect(const struct document *part, enum document_kind kind, const char *what,
                     const char *wanted, struct report *report)
{
    const bool is_null =
        part->kind == DOCUMENT_TEXT && !part->is_quoted &&
        (!*part->text || strcmp(part->text, "~") == 0 || strcmp(part->text, "null") == 0);
    if (kind == DOCUMENT_TEXT ? *part->text != '\0' : part->kind == kind || is_null)
        return true;
    report_error(report, part->location, "%s must be %s", what, wanted);
    return false;
}

bool document_expect_keys(const struct document *map, const char *const *keys,
                          struct report *report)
{
    const size_t errors = report->error_count;
    for (size_t i = 0; i < map->count; i += 2) {
        const struct document *const key = map->items[i];
        const char *const *known = keys;
        while (*known && strcmp(*known, key->text) != 0)
            known++;
        if (*known)
            continue;
        struct suggestion suggestion = {.typed = key->text};
        struct text list = text_new(report->pool);
        for (known = keys; *known; known++) {
            suggestion_offer(&suggestion, *known);
            text_format(&list, "%s %s", known == keys ? "the keys here are" : ",", *known);
        }
        report_error(report, key->location, "unknown key `%s`", key->text)->help =
            suggestion.best ? pool_format(report->pool, "did you mean `%s`?", suggestion.best)
                            : list.data;
    }
    return report->error_count == errors;
}

bool document_number(const struct document *part, const char *what, size_t least, size_t most,
                     size_t *number, struct report *report)
{
    errno = 0;
    const unsigned long long value = strtoull(part->text, NULL, 10);
    if (!*part->text || part->text[strspn(part->text, "0123456789")] || errno != 0 ||
        value < least || value > most) {
        report_error(report, part->location,
                     "%s must be a number from %zu to %zu, written in digits alone", what, least,
                     most);
        return false;
    }
    *number = (size_t)value;
    return true;
}

struct document *document_get(const struct document *map, const char *key)
{
    for (size_t i = 0; map->kind == DOCUMENT_MAP && i < map->count; i += 2)
        if (strcmp(map->items[i]->text, key) == 0)
            return map->items[i + 1];
    return NULL;
}

struct document *document_new(struct pool *pool, enum document_kind kind)
{
    struct document *const part = NEW(pool, struct document);
    part->kind = kind;
    part->text = "";
    return part;
}

struct document *document_text(struct pool *pool, const char *text)
{
    static const char *const not_text[] = {"y",   "n",    "yes",   "no",  "on",
                                           "off", "true", "false", "null"};
    struct document *const part = document_new(pool, DOCUMENT_TEXT);
    part->text = text;
    part->is_quoted = !is_dotted_name(text);
    for (size_t i = 0; i < COUNT_OF(not_text); i++)
        part->is_quoted = part->is_quoted || equal_ignoring_case(text, not_text[i]);
    return part;
}

void document_add(struct pool *pool, struct document *list, struct document *item)
{
    PUSH(pool, list->items, list->count, item);
}

void document_set(struct pool *pool, struct document *map, const char *key, struct document *value)
{
    if (value->kind != DOCUMENT_TEXT && value->count == 0)
        return;
    document_add(pool, map, document_text(pool, key));
    document_add(pool, map, value);
}

/* Given UTF-8 and a writer that cannot fail, libyaml fails only for lack of memory. */
static void emit(yaml_emitter_t *emitter, yaml_event_t *event, int is_made)
{
    expect_memory(is_made && yaml_emitter_emit(emitter, event));
}

static void emit_part(yaml_emitter_t *emitter, const struct document *part)
{
    yaml_event_t event;
    if (part->kind == DOCUMENT_TEXT) {
        emit(emitter, &event,
             yaml_scalar_event_initialize(
                 &event, NULL, NULL, (const yaml_char_t *)part->text, -1, 1, 1,
                 part->is_quoted ? YAML_SINGLE_QUOTED_SCALAR_STYLE : YAML_PLAIN_SCALAR_STYLE));
        return;
    }
    const bool is_map = part->kind == DOCUMENT_MAP;
    emit(emitter, &event,
         is_map
             ? yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE)
             : yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
                                                    YAML_BLOCK_SEQUENCE_STYLE));
    for (size_t i = 0; i < part->count; i++)
        emit_part(emitter, part->items[i]);
    emit(emitter, &event,
         is_map ? yaml_mapping_end_event_initialize(&event)
                : yaml_sequence_end_event_initialize(&event));
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libyaml sets the signature. */
static int add_output(void *text, unsigned char *data, size_t size)
{
    text_add_bytes(text, data, size);
    return 1;
}

const char *document_write(struct pool *pool, const struct document *part)
{
    struct text out = text_new(pool);
    yaml_emitter_t emitter;
    yaml_event_t event;
    expect_memory(yaml_emitter_initialize(&emitter));
    yaml_emitter_set_output(&emitter, add_output, &out);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_set_unicode(&emitter, 1);
    emit(&emitter, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    emit(&emitter, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
    emit_part(&emitter, part);
    emit(&emitter, &event, yaml_document_end_event_initialize(&event, 1));
    emit(&emitter, &event, yaml_stream_end_event_initialize(&event));
    yaml_emitter_delete(&emitter);
    return out.data;
}
