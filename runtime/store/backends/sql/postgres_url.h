/* Checks a PostgreSQL URL before libpq's messages can show a part of its password. */
#ifndef SVL_STORE_BACKENDS_SQL_POSTGRES_URL_H
#define SVL_STORE_BACKENDS_SQL_POSTGRES_URL_H

#include <libpq-fe.h>
#include <stdlib.h>

#include "store/backends/locate.h"

/* "" if the option is not set, or `options` is NULL. */
static inline const char *postgres_option(const PQconninfoOption *options, const char *keyword)
{
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        if (option->val && strcmp(option->keyword, keyword) == 0)
            return option->val;
    return "";
}

/* Whether each item of a list such as "5432,,5433" is a port or is empty. */
static inline bool postgres_are_ports(const char *list)
{
    for (const char *at = list; *at; at += *at == ',') {
        char *end;
        const long port = strtol(at, &end, 10);
        if ((end != at && (port < 1 || port > 65535)) || (*end != ',' && *end != '\0'))
            return false;
        at = end;
    }
    return true;
}

/* libpq quotes a URL that it cannot parse. It also takes the pieces of a password for a host, a
 * port or a database, which its messages then name: if the password has a bare @ or / in it, if no
 * host follows it, or if `password=` is not after a path and a question mark. */
static inline bool postgres_url_is_sound(const char *url, const PQconninfoOption *parsed)
{
    const char *const slashes = strstr(url, "://");
    if (!parsed || !slashes)
        return false;
    const char *const user = slashes + 3;
    const char *host = user + strcspn(user, "@/");
    const char *const setting = svl_find_password(user);
    if (*host == '@' && setting && setting < host)
        return false;
    host += *host == '@';
    return host[strcspn(host, "@?")] != '@' &&
           postgres_are_ports(postgres_option(parsed, "port")) &&
           !svl_find_password(postgres_option(parsed, "host")) &&
           !svl_find_password(postgres_option(parsed, "dbname"));
}

/* With the colon of USER:PASSWORD escaped, all of that is the name of a role. It may be a real one,
 * so it is tried, but never shown. */
static inline bool postgres_user_may_hold_password(const PQconninfoOption *parsed)
{
    return strchr(postgres_option(parsed, "user"), ':') && !postgres_option(parsed, "password")[0];
}

#endif
