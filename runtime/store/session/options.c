/* Options from text, and their defaults. */
#include <float.h>

#include "store/session/state.h"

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

/* The place of `text` among `words`, which ", " separates; or -1. */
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

static svl_status options_choose(const char *key, const char *value, const char *words, int *choice,
                                 svl_error *error)
{
    *choice = options_find_word(value, words);
    if (*choice >= 0)
        return SVL_OK;
    return svl_error_set(error, SVL_INVALID, "the store's %s is '%.100s', which is none of: %s",
                         key, value, words);
}

/* strtod would want a comma in a German locale. */
static svl_status options_take_seconds(const char *key, const char *value, double *seconds,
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
    if (!options_is_blank(at) || !(number > 0 && number <= DBL_MAX))
        return svl_error_set(
            error, SVL_INVALID,
            "the store's %s is '%.100s', which is not a number of seconds above 0, "
            "such as 30 or 0.5",
            key, value);
    *seconds = number;
    return SVL_OK;
}

/* A stray line end would quietly name another, empty store. The text may hold a password. */
static svl_status options_take_text(const char *key, const char *value, const char **text,
                                    svl_error *error)
{
    if (strpbrk(value, "\r\n"))
        return svl_error_set(error, SVL_INVALID, "the store's %s has a line end in it", key);
    *text = value;
    return SVL_OK;
}

svl_status svl_store_options_set(svl_store_options *options, const char *key, const char *value,
                                 svl_error *error)
{
    static const char keys[] = "location, format, space, scratch, autosave_seconds, lease_seconds, "
                               "autosave, mode, refuse_newer, no_threads";
    if (!key || !value)
        return svl_error_set(error, SVL_INVALID, "an option's key or value is NULL");
    int choice = 0;
    switch (options_find_word(key, keys)) {
    case 0:
        return options_take_text(key, value, &options->location, error);
    case 1:
        options->format = value;
        return SVL_OK;
    case 2:
        return options_take_text(key, value, &options->space, error);
    case 3:
        return options_take_text(key, value, &options->scratch, error);
    case 4:
        return options_take_seconds(key, value, &options->autosave_seconds, error);
    case 5:
        return options_take_seconds(key, value, &options->lease_seconds, error);
    case 6:
        if (options_choose(key, value, "timer, frame, off", &choice, error) != SVL_OK)
            return SVL_INVALID;
        options->autosave = (svl_autosave)choice;
        return SVL_OK;
    case 7:
        if (options_choose(key, value, "live, off, new_user, import", &choice, error) != SVL_OK)
            return SVL_INVALID;
        options->mode = (svl_mode)choice;
        return SVL_OK;
    case 8:
        if (options_choose(key, value, "false, true", &choice, error) != SVL_OK)
            return SVL_INVALID;
        options->refuse_newer = choice == 1;
        return SVL_OK;
    case 9:
        if (options_choose(key, value, "false, true", &choice, error) != SVL_OK)
            return SVL_INVALID;
        options->no_threads = choice == 1;
        return SVL_OK;
    default:
        return svl_error_set(error, SVL_INVALID, "the store has no option '%.100s'; it has: %s",
                             key, keys);
    }
}

static svl_status options_find_format(const svl_store_options *options, const svl_format **format,
                                      svl_error *error)
{
    if (!options->format || options_find_word(options->format, "binary") == 0)
        return SVL_OK;
    for (size_t i = 0; i < SVL_FORMAT_COUNT; i++) {
        const svl_format *const offered = options->formats[i];
        if (offered && (strcmp(options->format, offered->name) == 0 ||
                        options_is_word(options->format, offered->name, strlen(offered->name)))) {
            *format = offered;
            return SVL_OK;
        }
    }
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
    if ((unsigned)options->autosave > SVL_AUTOSAVE_OFF || (unsigned)options->mode > SVL_MODE_IMPORT)
        return svl_error_set(error, SVL_INVALID, "the store's autosave or mode is out of range");
    if (backend && (!backend->read || !backend->write || !backend->erase || !backend->list ||
                    !backend->lease != !backend->release))
        return svl_error_set(error, SVL_INVALID,
                             "a backend needs read, write, erase and list, and either both or "
                             "neither of lease and release");
    options->location = options->location ? options->location : "saves";
    options->scratch = options->scratch ? options->scratch : "memory:";
    options->space = options->space ? options->space : "";
    options->autosave_seconds = options->autosave_seconds > 0 ? options->autosave_seconds : 30;
    options->lease_seconds = options->lease_seconds > 0 ? options->lease_seconds : 30;
    const svl_status status = svl_name_check(options->space, "namespace", error);
    return status == SVL_OK ? options_find_format(options, format, error) : status;
}
