/* Reads the YAML. The store checks its own keys and values, so this file knows none of them. */
#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

struct reader {
    struct config *config;
    const char *path;
    yaml_document_t document;
};

typedef bool entry_reader(struct reader *reader, const yaml_node_t *key, const yaml_node_t *value);

static bool refuse(const struct reader *reader, yaml_mark_t place, const char *cause)
{
    fprintf(stderr, "%s:%zu:%zu: %s\n", reader->path, place.line + 1, place.column + 1, cause);
    return false;
}

static const char *text_of(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static bool read_mapping(struct reader *reader, const yaml_node_t *node, entry_reader *read_entry)
{
    if (node->type != YAML_MAPPING_NODE)
        return refuse(reader, node->start_mark, "expected lines of `key: value`");
    const yaml_node_pair_t *const first = node->data.mapping.pairs.start;
    for (const yaml_node_pair_t *pair = first; pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *const key = yaml_document_get_node(&reader->document, pair->key);
        for (const yaml_node_pair_t *other = first; other < pair; other++) {
            if (!strcmp(text_of(key),
                        text_of(yaml_document_get_node(&reader->document, other->key))))
                return refuse(reader, key->start_mark, "this key is given twice");
        }
        if (!read_entry(reader, key, yaml_document_get_node(&reader->document, pair->value)))
            return false;
    }
    return true;
}

static bool read_store_entry(struct reader *reader, const yaml_node_t *key,
                             const yaml_node_t *value)
{
    svl_string text;
    svl_error error;
    if (!text_of(value)[0])
        return refuse(reader, key->start_mark, "this key needs one value");
    if (svl_string_set(&text, text_of(value), &reader->config->arena) != SVL_OK)
        return refuse(reader, key->start_mark, svl_status_text(SVL_NO_MEMORY));
    return svl_store_options_set(&reader->config->store, text_of(key), text.data, &error) ==
               SVL_OK ||
           refuse(reader, key->start_mark, error.message);
}

static bool read_number(const struct reader *reader, const yaml_node_t *value, uint16_t *number)
{
    char *end;
    const long parsed = strtol(text_of(value), &end, 10);
    if (end == text_of(value) || *end || parsed < 0 || parsed > UINT16_MAX)
        return refuse(reader, value->start_mark, "expected a whole number from 0 to 65535");
    *number = (uint16_t)parsed;
    return true;
}

static bool read_top_entry(struct reader *reader, const yaml_node_t *key, const yaml_node_t *value)
{
    if (strcmp(text_of(key), "store") == 0)
        return read_mapping(reader, value, read_store_entry);
    if (strcmp(text_of(key), "port") == 0)
        return read_number(reader, value, &reader->config->port);
    if (strcmp(text_of(key), "stats_seconds") == 0)
        return read_number(reader, value, &reader->config->stats_seconds);
    return refuse(reader, key->start_mark, "expected `port`, `stats_seconds` or `store`");
}

static bool read_document(struct reader *reader, yaml_parser_t *parser)
{
    if (!yaml_parser_load(parser, &reader->document))
        return refuse(reader, parser->problem_mark,
                      parser->problem ? parser->problem : svl_status_text(SVL_NO_MEMORY));
    const yaml_node_t *const root = yaml_document_get_root_node(&reader->document);
    const bool is_read = root ? read_mapping(reader, root, read_top_entry)
                              : refuse(reader, (yaml_mark_t){0}, "the file holds no settings");
    yaml_document_delete(&reader->document);
    return is_read;
}

bool config_read(struct config *config, const char *path)
{
    struct reader reader = {.config = config, .path = path};
    yaml_parser_t parser;
    bool is_read = false;
    FILE *const file = fopen(path, "rb");
    if (file && yaml_parser_initialize(&parser)) {
        yaml_parser_set_input_file(&parser, file);
        is_read = read_document(&reader, &parser);
        yaml_parser_delete(&parser);
    } else {
        fprintf(stderr, "%s: %s\n", path, strerror(errno));
    }
    if (file)
        fclose(file);
    return is_read;
}
