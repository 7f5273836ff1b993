#include <ctype.h>
#include <stdio.h>
#include <string.h>

struct span {
    const char *start;
    int length;
};

static struct span captures[64];
static int steps;

static const char *match_one(const char *pattern, int c)
{
    if (*pattern == ED_DIGIT)
        return isdigit(c) ? pattern + 1 : NULL;
    if (*pattern != '[')
        return tolower(c) == (unsigned char)*pattern ? pattern + 1 : NULL;
    const char *close = strchr(pattern, ']');
    if (close == NULL)
        return NULL;
    int negated = pattern[1] == ED_NOT;
    const char *members = pattern + 1 + negated;
    int found = memchr(members, c, close - members) != NULL;
    return found != negated ? close + 1 : NULL;
}

static int match(const char *pattern, const char *text, int taken)
{
    int left = strlen(text);

    if (++steps > ED_BUDGET)
        return EOF;
    if (*pattern == '\0')
        return left == 0 ? taken : EOF;
    if (*pattern == ED_LAZY || *pattern == ED_GREEDY) {
        for (int i = 0; i <= left; i++) {
            int length = *pattern == ED_LAZY ? i : left - i;
            captures[taken] = (struct span){text, length};
            int total = match(pattern + 1, text + length, taken + 1);
            if (total != EOF)
                return total;
        }
        return EOF;
    }
    if (*pattern == ED_AGAIN && taken > 0) {
        struct span last = captures[taken - 1];
        if (strncmp(text, last.start, last.length) != 0)
            return EOF;
        return match(pattern + 1, text + last.length, taken);
    }
    if (left == 0)
        return EOF;
    pattern = match_one(pattern, (unsigned char)*text);
    return pattern == NULL ? EOF : match(pattern, text + 1, taken);
}

int main(void)
{
    char pattern[64];
    char word[64];
    int matched = 0;

    if (scanf("%63s", pattern) != 1)
        return 9;
    while (scanf("%63s", word) == 1) {
        steps = 0;
        int total = match(pattern, word, 0);
        printf("%s %c%d", word, total == EOF ? '-' : '+', steps);
        for (int i = 0; i < total; i++)
            printf(" <%.*s>", captures[i].length, captures[i].start);
        putchar('\n');
        matched |= total != EOF;
    }
    return !matched;
}
