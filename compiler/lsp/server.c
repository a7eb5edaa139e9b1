/* Takes the editor's messages in turn, and hands each request to the function that answers it. */
#include "lsp/server.h"

#include <string.h>

#include "lsp/completion.h"
#include "lsp/hover.h"
#include "lsp/messages.h"
#include "lsp/navigation.h"
#include "lsp/problems.h"
#include "lsp/quick_fixes.h"
#include "lsp/rename.h"
#include "lsp/uri.h"
#include "support/files.h"
#include "support/paths.h"

/* The protocol's numbers. */
enum error_code {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMETERS = -32602,
    NOT_INITIALIZED = -32002,
    REQUEST_FAILED = -32803,
};
enum {
    SENDS_WHOLE_TEXT = 1,
    WARNING_MESSAGE = 2,
};

#define DID_CHANGE "textDocument/didChange"

struct server {
    FILE *output;
    struct pool *pool; /* of the present message */
    enum {
        STARTING,
        SERVING,
        SHUT_DOWN,
    } state;
    bool has_exited;
    json_t *settings; /* the parameters of `initialize` */
    /* These four are by URI. */
    json_t *texts;     /* the one that changed last is last */
    json_t *new_files; /* true for each that was not on disk when it last changed */
    json_t *shown;     /* the diagnostics that the editor has */
    json_t *edited; /* the version of each file that has changed since those were sent, or null */
    bool is_stale;  /* something may have changed since then */
    struct lock_cache locks;
};

struct method {
    const char *name;
    answer_function *answer;
    const char *place; /* the parameter that says where in the file, or NULL */
    /* How much of the project it needs, or NULL if the file alone will do. */
    void (*read)(struct analysis *analysis, struct surroundings surroundings);
};

static const struct method methods[] = {
    {"textDocument/codeAction", answer_quick_fixes, "range", analysis_check},
    {"textDocument/completion", answer_completion, "position", analysis_load},
    {"textDocument/definition", answer_definition, "position", analysis_load},
    {"textDocument/documentSymbol", answer_outline, NULL, NULL},
    {"textDocument/hover", answer_hover, "position", analysis_load},
    {"textDocument/prepareRename", answer_prepare_rename, "position", analysis_load},
    {"textDocument/rename", answer_rename, "position", analysis_load},
};

static void notify(const struct server *server, const char *method, json_t *parameters)
{
    message_write(server->output, json_pack("{ss, so}", "method", method, "params", parameters));
}

static void answer(const struct server *server, json_t *id, json_t *result)
{
    message_write(server->output, json_pack("{sO, so?}", "id", id, "result", result));
}

static void refuse(const struct server *server, json_t *id, enum error_code code, const char *why)
{
    message_write(server->output, json_pack("{sO?, s{si, so}}", "id", id, "error", "code", code,
                                            "message", json_lines(server->pool, why)));
}

static struct surroundings surroundings_of(struct server *server, const struct editor *editor)
{
    struct pool *const pool = server->pool;
    struct surroundings surroundings = {.locks = &server->locks};
    for (size_t i = 0; i < editor->files.count; i++)
        surroundings_add_folder(pool, &surroundings,
                                path_folder(pool, uri_to_path(pool, editor->uris[i])));
    const json_t *const folders = json_object_get(server->settings, "workspaceFolders");
    for (size_t i = 0; i <= json_array_size(folders); i++) {
        const char *const uri = json_string_value(
            i < json_array_size(folders) ? json_object_get(json_array_get(folders, i), "uri")
                                         : json_object_get(server->settings, "rootUri"));
        const char *const folder = uri ? uri_to_path(pool, uri) : NULL;
        surroundings_add_folder(pool, &surroundings, folder ? folder : path_absolute(pool, "."));
    }
    return surroundings;
}

/* Sends the diagnostics of each file that was edited, or in which they have changed. */
static void publish(struct server *server)
{
    struct editor editor = editor_new(server->pool, server->texts, server->new_files);
    json_t *const problems = problems_find(&editor, surroundings_of(server, &editor));
    json_t *const shown = server->shown;
    for (void *at = json_object_iter(shown); at; at = json_object_iter_next(shown, at))
        if (json_array_size(json_object_iter_value(at)) > 0)
            json_list_in(problems, json_object_iter_key(at));
    for (void *at = json_object_iter(problems); at; at = json_object_iter_next(problems, at)) {
        const char *const uri = json_object_iter_key(at);
        json_t *const list = json_object_iter_value(at);
        json_t *const version = json_object_get(server->edited, uri);
        if (version || !json_equal(list, json_object_get(shown, uri)))
            notify(server, "textDocument/publishDiagnostics",
                   json_pack("{ss, sO*, sO}", "uri", uri, "version",
                             json_is_integer(version) ? version : NULL, "diagnostics", list));
    }
    json_decref(shown);
    server->shown = problems;
    json_object_clear(server->edited);
    server->is_stale = false;
    lock_cache_sweep(&server->locks);
}

/* ---- Notifications ---- */

/* Returns the URI that a message is about, or NULL unless that is a file's. */
static const char *uri_in(const struct server *server, const json_t *parameters)
{
    const char *const uri =
        json_string_value(json_object_get(json_object_get(parameters, "textDocument"), "uri"));
    return uri && uri_to_path(server->pool, uri) ? uri : NULL;
}

static void set_text(struct server *server, const char *uri, json_t *text, const json_t *parameters)
{
    json_t *const version = json_object_get(json_object_get(parameters, "textDocument"), "version");
    json_object_del(server->texts, uri);
    json_put(server->texts, uri, text);
    json_put(server->new_files, uri, json_boolean(!path_exists(uri_to_path(server->pool, uri))));
    json_put(server->edited, uri, json_is_integer(version) ? json_incref(version) : json_null());
}

static bool read_range(const json_t *range, struct editor_position ends[2])
{
    return editor_read_position(json_object_get(range, "start"), &ends[0]) &&
           editor_read_position(json_object_get(range, "end"), &ends[1]);
}

/* Returns the text after one change, which replaces a range or else all of it. */
static json_t *changed_text(const json_t *old, const json_t *change)
{
    json_t *const added = json_object_get(change, "text");
    struct editor_position ends[2];
    if (!read_range(json_object_get(change, "range"), ends))
        return json_incref(added);
    const char *const text = json_string_value(old);
    const size_t size = json_string_length(old);
    const size_t start = offset_of_position(text, size, (struct editor_position){0}, ends[0]);
    const size_t end = offset_of_position(text, size, (struct editor_position){0}, ends[1]);
    const size_t rest = end > start ? end : start;
    return json_pack("s%+%+%", text, start, json_string_value(added), json_string_length(added),
                     text + rest, size - rest);
}

static void watch_files(const struct server *server)
{
    int can_watch = 0;
    json_unpack(server->settings, "{s{s{s{sb}}}}", "capabilities", "workspace",
                "didChangeWatchedFiles", "dynamicRegistration", &can_watch);
    if (can_watch)
        message_write(server->output,
                      json_pack("{ss, ss, s{s[{ss, ss, s{s[{ss}]}}]}}", "id", "watch", "method",
                                "client/registerCapability", "params", "registrations", "id",
                                "watch", "method", "workspace/didChangeWatchedFiles",
                                "registerOptions", "watchers", "globPattern",
                                "**/{*.verse,*.lock," CONFIG_NAME "}"));
}

static void take_notification(struct server *server, const char *method, const json_t *parameters)
{
    const char *const uri = uri_in(server, parameters);
    json_t *const text = json_object_get(json_object_get(parameters, "textDocument"), "text");
    const json_t *const changes = json_object_get(parameters, "contentChanges");
    if (strcmp(method, "initialized") == 0) {
        watch_files(server);
    } else if (uri && strcmp(method, "textDocument/didOpen") == 0 && json_is_string(text)) {
        set_text(server, uri, json_incref(text), parameters);
        publish(server);
    } else if (uri && strcmp(method, DID_CHANGE) == 0 && json_object_get(server->texts, uri)) {
        for (size_t i = 0; i < json_array_size(changes); i++)
            if (json_is_string(json_object_get(json_array_get(changes, i), "text")))
                set_text(
                    server, uri,
                    changed_text(json_object_get(server->texts, uri), json_array_get(changes, i)),
                    parameters);
        server->is_stale = true;
    } else if (uri && strcmp(method, "textDocument/didClose") == 0) {
        json_object_del(server->texts, uri);
        json_object_del(server->new_files, uri);
        publish(server);
    } else if (uri && strcmp(method, "textDocument/didSave") == 0) {
        json_object_del(server->new_files, uri);
        publish(server);
    } else if (strcmp(method, "workspace/didChangeWatchedFiles") == 0) {
        publish(server);
    }
}

/* ---- Requests ---- */

static bool read_place(const struct method *method, const json_t *parameters,
                       struct editor_position ends[2])
{
    ends[0] = ends[1] = (struct editor_position){0};
    if (!method->place)
        return true;
    const json_t *const place = json_object_get(parameters, method->place);
    return strcmp(method->place, "range") == 0
               ? read_range(place, ends)
               : editor_read_position(place, &ends[0]) && editor_read_position(place, &ends[1]);
}

static void answer_about_file(struct server *server, json_t *id, const struct method *method,
                              const json_t *parameters)
{
    struct pool *const pool = server->pool;
    struct editor_position ends[2];
    if (!json_is_string(json_object_get(json_object_get(parameters, "textDocument"), "uri")) ||
        !read_place(method, parameters, ends)) {
        refuse(server, id, INVALID_PARAMETERS, "the request lacks its file, or its place in that");
        return;
    }
    const char *const uri = uri_in(server, parameters);
    const json_t *const text = uri ? json_object_get(server->texts, uri) : NULL;
    const char *const path = text ? path_absolute(pool, uri_to_path(pool, uri)) : NULL;
    if (!path || !path_is_verse(path) || json_string_length(text) > MAX_SOURCE_BYTES) {
        answer(server, id, NULL);
        return;
    }
    struct editor editor = editor_new(pool, server->texts, server->new_files);
    struct request request = {pool, &editor, surroundings_of(server, &editor), parameters,
                              .path = path};
    struct analysis *const analysis =
        analysis_open(pool, request.surroundings, &editor.files, path);
    if (method->read)
        method->read(analysis, request.surroundings);
    request.analysis = analysis;
    request.source = analysis_source(analysis, path);
    request.is_in_project = request.source != NULL;
    if (!request.is_in_project)
        request.source = source_new(pool, path, json_string_value(text), json_string_length(text));
    request.start = editor_offset(&editor, request.source, ends[0]);
    request.end = editor_offset(&editor, request.source, ends[1]);
    json_t *const result = method->answer(&request);
    if (request.warning)
        notify(server, "window/showMessage",
               json_pack("{si, so}", "type", WARNING_MESSAGE, "message",
                         json_lines(pool, request.warning)));
    if (request.refusal)
        refuse(server, id, REQUEST_FAILED, request.refusal);
    else
        answer(server, id, result);
}

static void initialize(struct server *server, json_t *id, json_t *parameters)
{
    server->state = SERVING;
    server->settings = json_incref(parameters);
    answer(server, id,
           json_pack("{s{s{sb, si, sb}, s{s[s]}, s{s[sss]}, sb, sb, sb, s{sb}}, s{ss, ss}}",
                     "capabilities", "textDocumentSync", "openClose", true, "change",
                     SENDS_WHOLE_TEXT, "save", true, "codeActionProvider", "codeActionKinds",
                     "quickfix", "completionProvider", "triggerCharacters", "@", ".", "<",
                     "definitionProvider", true, "documentSymbolProvider", true, "hoverProvider",
                     true, "renameProvider", "prepareProvider", true, "serverInfo", "name",
                     "savelore", "version", SAVELORE_VERSION));
}

static void take_request(struct server *server, json_t *id, const char *name, json_t *parameters)
{
    const struct method *method = methods;
    while (method < methods + COUNT_OF(methods) && strcmp(method->name, name) != 0)
        method++;
    const bool is_first = strcmp(name, "initialize") == 0;
    if (server->state == STARTING && is_first) {
        initialize(server, id, parameters);
    } else if (server->state == STARTING) {
        refuse(server, id, NOT_INITIALIZED, "the first request has to be `initialize`");
    } else if (server->state == SHUT_DOWN || is_first) {
        refuse(server, id, INVALID_REQUEST,
               is_first ? "the server has started already" : "the server has shut down");
    } else if (strcmp(name, "shutdown") == 0) {
        server->state = SHUT_DOWN;
        answer(server, id, NULL);
    } else if (method < methods + COUNT_OF(methods)) {
        answer_about_file(server, id, method, parameters);
    } else {
        refuse(server, id, METHOD_NOT_FOUND,
               pool_format(server->pool, "the server has no method %s", name));
    }
}

static void take_message(struct server *server, const json_t *message)
{
    const char *const method = json_string_value(json_object_get(message, "method"));
    json_t *const parameters = json_object_get(message, "params");
    json_t *const id = json_object_get(message, "id");
    const bool has_id = json_is_number(id) || json_is_string(id);
    const bool is_response =
        json_object_get(message, "result") || json_object_get(message, "error");
    if (server->is_stale && !(method && strcmp(method, DID_CHANGE) == 0))
        publish(server);
    if (method && has_id)
        take_request(server, id, method, parameters);
    else if (method && !id && strcmp(method, "exit") == 0)
        server->has_exited = true;
    else if (method && !id && server->state == SERVING)
        take_notification(server, method, parameters);
    else if (method ? id != NULL : !is_response)
        refuse(server, has_id ? id : NULL, INVALID_REQUEST,
               "this is no request, notification or response");
}

bool server_run(FILE *input, FILE *output)
{
    struct pool pool = {0};
    struct server server = {output,
                            &pool,
                            .texts = json_object(),
                            .new_files = json_object(),
                            .shown = json_object(),
                            .edited = json_object()};
    struct message_input messages = {.stream = input};
    setvbuf(input, NULL, _IONBF, 0);
    while (!server.has_exited && !ferror(output)) {
        const struct message message = message_read(&pool, &messages);
        if (message.json)
            take_message(&server, message.json);
        else if (message.fault)
            refuse(&server, NULL, PARSE_ERROR, message.fault);
        else
            server.has_exited = true;
        /* Edits that come faster than they can be checked are checked together. */
        if (server.is_stale && (server.has_exited || !message_is_waiting(&messages)))
            publish(&server);
        json_decref(message.json);
        pool_free(&pool);
    }
    json_decref(server.settings);
    json_decref(server.texts);
    json_decref(server.new_files);
    json_decref(server.shown);
    json_decref(server.edited);
    while (server.locks.first)
        lock_cache_sweep(&server.locks);
    return server.state == SHUT_DOWN;
}
