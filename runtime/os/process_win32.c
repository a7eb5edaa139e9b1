/* Other programs, and the console, on Windows. */
#include "os/process.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "os/command_files.h"
#include "os/wide_paths.h"

enum {
    PROCESS_LINE_UNITS = 32767, /* the most that a command line or a variable may have */
    CONSOLE_CHUNK_BYTES = 4096
};

static HANDLE stream_handle(FILE *stream)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it was a HANDLE to begin with */
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* ---- Other programs ---- */

static bool is_program(const char *folder, int size, const char *name, win32_path *program)
{
    char path[3 * WIN32_PATH_UNITS];
    if (snprintf(path, sizeof path, "%.*s/%s.exe", size, folder, name) >= (int)sizeof path)
        return false;
    return size > 0 && svl_path_root_size(path) > 0 && svl_path_examine(path).is_regular &&
           win32_full_path(path, program);
}

/* Windows' own search tries the working folder first, and so would run a program that came with a
 * checkout. This one takes only the PATH's absolute folders. It takes only NAME.exe, since a batch
 * file's arguments pass through a shell. */
static bool find_program(const char *name, win32_path *program)
{
    wchar_t wide[PROCESS_LINE_UNITS] = L"";
    char folders[3 * PROCESS_LINE_UNITS] = "";
    GetEnvironmentVariableW(L"PATH", wide, PROCESS_LINE_UNITS);
    win32_narrow(wide, folders, sizeof folders);
    for (const char *at = folders; *at; at += *at == ';') {
        const bool is_quoted = *at == '"';
        const char *const folder = at + is_quoted;
        const size_t size = strcspn(folder, is_quoted ? "\"" : ";");
        if (is_program(folder, (int)size, name, program))
            return true;
        at = folder + size + strcspn(folder + size, ";");
    }
    SetLastError(ERROR_FILE_NOT_FOUND);
    return false;
}

/* Quotes a word as the C runtime unquotes it, where backslashes are special only before a quote.
 * Every word is quoted, or a program from MSYS2 or Cygwin would expand its braces and stars.
 * Returns the end of what it wrote, which is at most twice the word and two bytes. */
static char *add_quoted(char *out, const char *word)
{
    *out++ = '"';
    for (size_t backslashes = 0;; word++) {
        if (*word == '"' || *word == '\0') {
            const size_t added = backslashes + (*word == '"');
            memset(out, '\\', added);
            out += added;
        }
        if (*word == '\0')
            break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        *out++ = *word;
    }
    *out++ = '"';
    return out;
}

static bool make_command_line(const char *const *arguments, wchar_t line[PROCESS_LINE_UNITS])
{
    size_t room = 1;
    for (size_t i = 0; arguments[i]; i++)
        room += 2 * strlen(arguments[i]) + strlen(" \"\"");
    char *const text = calloc(room, 1);
    if (!text) {
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
        return false;
    }
    char *end = text;
    for (size_t i = 0; arguments[i]; i++) {
        if (i > 0)
            *end++ = ' ';
        end = add_quoted(end, arguments[i]);
    }
    const bool fits = MultiByteToWideChar(CP_UTF8, 0, text, -1, line, PROCESS_LINE_UNITS) > 0;
    free(text);
    if (!fits)
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return fits;
}

/* The names of variables ignore case. Those in `hidden` are ASCII. */
static bool is_hidden(const wchar_t *setting, const char *const *hidden)
{
    char name[256];
    const int size = WideCharToMultiByte(CP_UTF8, 0, setting, (int)wcscspn(setting, L"="), name,
                                         sizeof name - 1, NULL, NULL);
    name[size] = '\0';
    for (; *hidden; hidden++)
        if (_stricmp(name, *hidden) == 0)
            return true;
    return false;
}

/* Returns a block of settings for the caller to free, or NULL for lack of memory. */
static wchar_t *environment_without(const char *const *hidden)
{
    wchar_t *const all = GetEnvironmentStringsW();
    if (!all)
        return NULL;
    size_t size = 0;
    while (all[size])
        size += wcslen(all + size) + 1;
    wchar_t *const kept = calloc(size + 2, sizeof *kept);
    wchar_t *end = kept;
    for (const wchar_t *setting = all; kept && *setting; setting += wcslen(setting) + 1) {
        if (!is_hidden(setting, hidden)) {
            wmemcpy(end, setting, wcslen(setting));
            end += wcslen(setting) + 1;
        }
    }
    FreeEnvironmentStringsW(all);
    return kept;
}

const char *svl_process_run(const char *const *arguments, const char *const *hidden,
                            FILE *const streams[3], bool *succeeded)
{
    win32_path program;
    wchar_t line[PROCESS_LINE_UNITS];
    *succeeded = false;
    if (!find_program(arguments[0], &program) || !make_command_line(arguments, line))
        return svl_last_cause();
    for (size_t i = 0; i < 3; i++)
        if (!SetHandleInformation(stream_handle(streams[i]), HANDLE_FLAG_INHERIT,
                                  HANDLE_FLAG_INHERIT))
            return svl_last_cause();
    wchar_t *const environment = environment_without(hidden);
    if (!environment)
        return strerror(ENOMEM);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = stream_handle(streams[0]),
                          .hStdOutput = stream_handle(streams[1]),
                          .hStdError = stream_handle(streams[2])};
    PROCESS_INFORMATION child;
    const bool has_started =
        CreateProcessW(program.units, line, NULL, NULL, TRUE, CREATE_UNICODE_ENVIRONMENT,
                       environment, NULL, &start, &child);
    DWORD status = 0;
    const bool has_ended = has_started &&
                           WaitForSingleObject(child.hProcess, INFINITE) == WAIT_OBJECT_0 &&
                           GetExitCodeProcess(child.hProcess, &status);
    const char *const cause = has_ended ? NULL : svl_last_cause();
    free(environment);
    if (has_started) {
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    *succeeded = has_ended && status == 0;
    return cause;
}

size_t svl_stream_waiting_bytes(FILE *stream)
{
    DWORD waiting = 0;
    return PeekNamedPipe(stream_handle(stream), NULL, 0, NULL, &waiting, NULL) ? waiting : 0;
}

/* ---- The console ---- */

/* Has a console take escape sequences, and a bare "\n" start a line. Its mode outlasts this
 * process, so the caller puts `before` back. */
static bool console_enter(HANDLE console, DWORD before)
{
    return SetConsoleMode(console,
                          (before | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING) &
                              ~(DWORD)DISABLE_NEWLINE_AUTO_RETURN);
}

/* Not _isatty, which is also true of NUL. */
bool svl_stream_is_terminal(FILE *stream)
{
    const HANDLE console = stream_handle(stream);
    DWORD before = 0;
    return GetConsoleMode(console, &before) && console_enter(console, before) &&
           SetConsoleMode(console, before);
}

/* A console reads bytes in its own code page, but shows any UTF-16. */
static bool console_write(HANDLE console, const char *text, size_t size)
{
    while (size > 0) {
        size_t taken = size < CONSOLE_CHUNK_BYTES ? size : CONSOLE_CHUNK_BYTES;
        /* A chunk ends between two characters, each of which has up to three later bytes. */
        for (int i = 0; i < 3 && taken < size && ((unsigned char)text[taken] & 0xC0) == 0x80; i++)
            taken--;
        wchar_t units[CONSOLE_CHUNK_BYTES];
        const int count =
            MultiByteToWideChar(CP_UTF8, 0, text, (int)taken, units, CONSOLE_CHUNK_BYTES);
        DWORD written = 0;
        if (!WriteConsoleW(console, units, (DWORD)count, &written, NULL))
            return false;
        text += taken;
        size -= taken;
    }
    return true;
}

const char *svl_stream_write(FILE *stream, const void *data, size_t size)
{
    const HANDLE console = stream_handle(stream);
    DWORD before = 0;
    if (!GetConsoleMode(console, &before))
        return fwrite(data, 1, size, stream) == size && fflush(stream) == 0 ? NULL
                                                                            : strerror(errno);
    fflush(stream);
    console_enter(console, before);
    const char *const cause = console_write(console, data, size) ? NULL : svl_last_cause();
    SetConsoleMode(console, before);
    return cause;
}
