/* Edit distance, in which swapping two letters is one edit. It keeps three rows of the table. */
#include "core/base/spelling.h"

#include <string.h>

enum {
    LONGEST_NAME = 96
};

static bool same_letter(char a, char b)
{
    return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

size_t svl_spelling_distance(const char *typed, const char *candidate)
{
    const size_t rows = strlen(typed);
    const size_t columns = strlen(candidate);
    const size_t allowed = rows < 3 ? 0 : rows < 6 ? 1 : rows < 12 ? 2 : 3;
    if (columns > LONGEST_NAME || rows > columns + allowed || columns > rows + allowed)
        return SIZE_MAX;
    size_t table[3][LONGEST_NAME + 1];
    for (size_t j = 0; j <= columns; j++)
        table[0][j] = j;
    for (size_t i = 1; i <= rows; i++) {
        size_t *const row = table[i % 3];
        const size_t *const above = table[(i - 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= columns; j++) {
            size_t best = above[j - 1] + !same_letter(typed[i - 1], candidate[j - 1]);
            if (above[j] < best)
                best = above[j] + 1;
            if (row[j - 1] < best)
                best = row[j - 1] + 1;
            if (i > 1 && j > 1 && same_letter(typed[i - 1], candidate[j - 2]) &&
                same_letter(typed[i - 2], candidate[j - 1]) && table[(i - 2) % 3][j - 2] < best)
                best = table[(i - 2) % 3][j - 2] + 1;
            row[j] = best;
        }
    }
    const size_t distance = table[rows % 3][columns];
    return distance <= allowed ? distance : SIZE_MAX;
}
