/* Sets a store's options from text, checks them, and fills in their defaults. */
#include "store/session/options.h"

#include <float.h>
#include <stddef.h>
#include <stdio.h>

#include "core/record/frame.h"
#include "store/base/api_level.h"

typedef enum options_form {
    OPTIONS_TEXT,
    OPTIONS_LINE, /* text with no line end in it */
    OPTIONS_SECONDS,
    OPTIONS_DAYS,   /* which may be 0 */
    OPTIONS_CHOICE, /* an enum, whose values are `words` in order */
    OPTIONS_LOGIC
} options_form;

#define OPTIONS_MEMBER(name) #name, offsetof(svl_store_options, name)

/* The members that can be set from text. */
static const struct options_row {
    const char *key;
    size_t offset;
    options_form form;
    const char *words;
} options_rows[] = {
    {OPTIONS_MEMBER(location), OPTIONS_LINE, NULL},
    {OPTIONS_MEMBER(format), OPTIONS_TEXT, NULL},
    {OPTIONS_MEMBER(space), OPTIONS_LINE, NULL},
    {OPTIONS_MEMBER(scratch), OPTIONS_LINE, NULL},
    {OPTIONS_MEMBER(autosave_seconds), OPTIONS_SECONDS, NULL},
    {OPTIONS_MEMBER(lease_seconds), OPTIONS_SECONDS, NULL},
    {OPTIONS_MEMBER(autosave), OPTIONS_CHOICE, "timer, frame, off"},
    {OPTIONS_MEMBER(mode), OPTIONS_CHOICE, "live, off, new_user, import"},
    {OPTIONS_MEMBER(refuse_newer), OPTIONS_LOGIC, "false, true"},
    {OPTIONS_MEMBER(no_threads), OPTIONS_LOGIC, "false, true"},
    {OPTIONS_MEMBER(refuse_ahead), OPTIONS_LOGIC, "false, true"},
    {OPTIONS_MEMBER(compression), OPTIONS_TEXT, NULL},
    {OPTIONS_MEMBER(history_days), OPTIONS_DAYS, NULL},
};

static const char options_blanks[] = " \t\r\n";

static bool options_is_blank(const char *text)
{
    return text[strspn(text, options_blanks)] == '\0';
}

/* Whether `text` is the first `size` bytes of `word`, in any case and with blanks around it. */
static bool options_is_word(const char *text, const char *word, size_t size)
{
    text += strspn(text, options_blanks);
    for (size_t i = 0; i < size; i++)
        if ((text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]) != word[i])
            return false;
    return options_is_blank(text + size);
}

/* Returns the index of `text` among `words`, which ", " separates; or -1. */
static int options_find_word(const char *text, const char *words)
{
    for (int index = 0; *words; index++) {
        const size_t size = strcspn(words, ",");
        if (options_is_word(text, words, size))
            return index;
        words += size + strspn(words + size, ", ");
    }
    return -1;
}

/* This avoids strtod, which would want a decimal comma in a German locale. */
static svl_status options_take_time(const char *key, const char *value, bool is_days, double *time,
                                    svl_error *error)
{
    const char *at = value + strspn(value, options_blanks);
    double number = 0;
    double scale = 1;
    for (; *at >= '0' && *at <= '9'; at++)
        number = number * 10 + (*at - '0');
    if (*at == '.') {
        for (at++; *at >= '0' && *at <= '9'; at++) {
            number = number * 10 + (*at - '0');
            scale *= 10;
        }
    }
    number /= scale;
    const bool is_number = options_is_blank(at) && strpbrk(value, "0123456789");
    if (!is_number || !((number > 0 || is_days) && number <= DBL_MAX))
        return svl_error_set(
            error, SVL_INVALID,
            "the store's %s is '%.100s', which is not a number of %s, such as 30 or 0.5", key,
            value, is_days ? "days" : "seconds above 0");
    *time = number;
    return SVL_OK;
}

static svl_status options_take(const struct options_row *row, const char *key, const char *value,
                               void *member, svl_error *error)
{
    /* A stray line end would quietly name another, empty store. The message does not quote the
     * value, which may hold a password. */
    if (row->form == OPTIONS_LINE && strpbrk(value, "\r\n"))
        return svl_error_set(error, SVL_INVALID, "the store's %s has a line end in it", key);
    const int choice = row->words ? options_find_word(value, row->words) : 0;
    if (choice < 0)
        return svl_error_set(error, SVL_INVALID, "the store's %s is '%.100s', which is none of: %s",
                             key, value, row->words);
    switch (row->form) {
    case OPTIONS_TEXT:
    case OPTIONS_LINE:
        *(const char **)member = value;
        break;
    case OPTIONS_SECONDS:
    case OPTIONS_DAYS:
        return options_take_time(key, value, row->form == OPTIONS_DAYS, (double *)member, error);
    case OPTIONS_CHOICE:
        memcpy(member, &choice, sizeof choice); /* each public enum is as wide as an int */
        break;
    case OPTIONS_LOGIC:
        *(bool *)member = choice == 1;
        break;
    }
    return SVL_OK;
}

svl_status svl_store_options_set_at_level(int api_level, svl_store_options *options,
                                          const char *key, const char *value, svl_error *error)
{
    if (svl_api_level_check(api_level, error) != SVL_OK)
        return SVL_INVALID;
    if (!key || !value)
        return svl_error_set(error, SVL_INVALID, "an option's key or value is NULL");
    char keys[sizeof error->message] = "";
    for (size_t i = 0; i < sizeof options_rows / sizeof *options_rows; i++) {
        const struct options_row *const row = &options_rows[i];
        const bool is_named = options_is_word(key, row->key, strlen(row->key));
        if (is_named && row->offset >= svl_api_levels[api_level - 1].options)
            return svl_error_set(
                error, SVL_INVALID,
                "the store's %s needs a game that is built with a higher SVL_API_LEVEL", row->key);
        if (is_named)
            return options_take(row, key, value, (char *)options + row->offset, error);
        const size_t used = strlen(keys);
        snprintf(keys + used, sizeof keys - used, "%s%s", i > 0 ? ", " : "", row->key);
    }
    return svl_error_set(error, SVL_INVALID, "the store has no option '%.100s'; it has: %s", key,
                         keys);
}

#undef svl_store_options_set
svl_status svl_store_options_set(svl_store_options *options, const char *key, const char *value,
                                 svl_error *error)
{
    return svl_store_options_set_at_level(1, options, key, value, error);
}

static const svl_format *options_format_named(const svl_store_options *options, const char *name)
{
    for (size_t i = 0; i < SVL_FORMAT_COUNT; i++) {
        const svl_format *const offered = options->formats[i];
        if (offered && (strcmp(name, offered->name) == 0 ||
                        options_is_word(name, offered->name, strlen(offered->name))))
            return offered;
    }
    return NULL;
}

/* To the rest of the store, a compressed record is one more format. */
static svl_status options_find_format(const svl_store_options *options, const svl_format **format,
                                      svl_error *error)
{
    const bool is_binary = !options->format || options_find_word(options->format, "binary") == 0;
    const int compression =
        options->compression ? options_find_word(options->compression, "none, zstd") : 0;
    if (compression < 0)
        return svl_error_set(error, SVL_INVALID,
                             "the store's compression is '%.100s', which is none of: none, zstd",
                             options->compression);
    if (compression > 0 && !is_binary)
        return svl_error_set(error, SVL_INVALID,
                             "the store's compression is for binary records, but its format is "
                             "'%.100s'",
                             options->format);
    if (is_binary && compression == 0)
        return SVL_OK;
    *format =
        options_format_named(options, is_binary ? SVL_COMPRESSED_FORMAT_NAME : options->format);
    if (*format)
        return SVL_OK;
    if (is_binary)
        return svl_error_set(error, SVL_INVALID,
                             "the store's compression needs svl_zstd_format() among the game's "
                             "`formats`, from the library savelore-zstd");
    return svl_error_set(error, SVL_INVALID,
                         "the store's format is '%.100s', which is neither binary nor one of the "
                         "game's `formats`, such as svl_json_format()",
                         options->format);
}

svl_status svl_options_complete(svl_store_options *options, const svl_format **format,
                                svl_error *error)
{
    const svl_backend *const backend = options->backend;
    if (!(options->autosave_seconds >= 0) || !(options->lease_seconds >= 0) ||
        options->lease_seconds > 1e6)
        return svl_error_set(error, SVL_INVALID,
                             "autosave_seconds and lease_seconds cannot be negative, nor a lease "
                             "longer than 1000000 seconds");
    if (!(options->history_days >= 0))
        return svl_error_set(error, SVL_INVALID, "history_days cannot be negative");
    if ((unsigned)options->autosave > SVL_AUTOSAVE_OFF || (unsigned)options->mode > SVL_MODE_IMPORT)
        return svl_error_set(error, SVL_INVALID, "the store's autosave or mode is out of range");
    if (backend &&
        (!backend->read || !backend->write || !backend->erase || !backend->list ||
         !backend->lease != !backend->release || (backend->requests && !backend->perform)))
        return svl_error_set(error, SVL_INVALID,
                             "a backend needs read, write, erase and list, and either both or "
                             "neither of lease and release, and perform if it has requests");
    options->location = options->location ? options->location : "saves";
    options->scratch = options->scratch ? options->scratch : "memory:";
    options->space = options->space ? options->space : "";
    options->autosave_seconds = options->autosave_seconds > 0 ? options->autosave_seconds : 30;
    options->lease_seconds = options->lease_seconds > 0 ? options->lease_seconds : 30;
    const svl_status status = svl_name_check(options->space, "namespace", error);
    return status == SVL_OK ? options_find_format(options, format, error) : status;
}
