/* The language server, in a published project. An input that starts with a header is what an editor
 * sends after `initialize`. Any other is a schema, then perhaps a form feed and a config: those are
 * opened, and asked about at several places. Whatever the server writes must be whole messages. */
#include "lsp/messages.h"
#include "lsp/server.h"
#include "publishing.h"
#include "resolve/load.h"
#include "support/files.h"
#include "support/json.h"

/* This path lets the corpus name the project, wherever the fuzzer runs. */
#define PROJECT "/proc/self/cwd/lsp-project"
#define SCHEMA_URI "file://" PROJECT "/save.verse"

static const char config[] = "sources: [.]\n";
static const char published[] = "e := enum<persistable><open>{A, B}\n"
                                "s := struct<persistable>{X:int = 0}\n"
                                "c := class<final><persistable>{A:int = 0, B:e = e.A, S:s = s{}}\n"
                                "var R:weak_map(player, c) = map{}\n";

static void make_project(struct pool *pool)
{
    struct report report = {.pool = pool};
    const struct module_source source = {source_new(pool, "", published, strlen(published)), ""};
    struct text lock = text_new(pool);
    text_add(&lock, empty_lock);
    lock = with_release(lock, "1", schema_load(&source, 1, &report));
    REQUIRE(folder_make(PROJECT, &report) &&
            file_write(PROJECT "/" CONFIG_NAME, config, strlen(config), &report) &&
            file_write(PROJECT "/savelore.lock", lock.data, lock.size, &report));
}

static void open_file(FILE *input, const char *uri, const char *text, size_t size)
{
    json_t *const message = json_pack("{ss, s{s{ss, ss%}}}", "method", "textDocument/didOpen",
                                      "params", "textDocument", "uri", uri, "text", text, size);
    if (message) /* It is not if the text is not UTF-8. */
        message_write(input, message);
}

static void ask_about(FILE *input, const char *text, size_t size)
{
    static const char *const methods[] = {"hover",  "definition", "completion",
                                          "rename", "codeAction", "documentSymbol"};
    const char *const feed = memchr(text, '\f', size);
    const size_t schema_size = feed ? (size_t)(feed - text) : size;
    if (feed)
        open_file(input, "file://" PROJECT "/" CONFIG_NAME, feed + 1, size - schema_size - 1);
    open_file(input, SCHEMA_URI, text, schema_size);
    for (size_t i = 0; i < COUNT_OF(methods) && schema_size > 0; i++) {
        int line = 0;
        int character = 0;
        for (size_t at = 0; at < (size * 7919 + i * 31) % schema_size; at++) {
            line += text[at] == '\n';
            character = text[at] == '\n' ? 0 : character + 1;
        }
        message_write(input,
                      json_pack("{si, ss+, s{s{ss}, s{si, si}, s{s{si, si}, s{si, si}}, ss}}", "id",
                                1, "method", "textDocument/", methods[i], "params", "textDocument",
                                "uri", SCHEMA_URI, "position", "line", line, "character", character,
                                "range", "start", "line", 0, "character", 0, "end", "line", 9999,
                                "character", 0, "newName", size % 2 ? "A" : "New"));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool has_project;
    struct pool pool = {0};
    if (!has_project)
        make_project(&pool);
    has_project = true;
    char *sent = NULL;
    char *answered = NULL;
    size_t sent_size = 0;
    size_t answered_size = 0;
    FILE *input = open_memstream(&sent, &sent_size);
    message_write(input, json_pack("{si, ss}", "id", 0, "method", "initialize"));
    if (size > 0 && data[0] == 'C')
        fwrite(data, 1, size, input);
    else
        ask_about(input, (const char *)data, size);
    fclose(input);

    input = fmemopen(sent, sent_size, "r");
    FILE *output = open_memstream(&answered, &answered_size);
    server_run(input, output);
    fclose(input);
    fclose(output);
    output = fmemopen(answered, answered_size, "r");
    struct message_input answers = {.stream = output};
    while ((size_t)ftell(output) < answered_size) {
        const struct message message = message_read(&pool, &answers);
        REQUIRE(json_is_object(message.json));
        json_decref(message.json);
    }
    fclose(output);
    free(sent);
    free(answered);
    pool_free(&pool);
    return 0;
}
