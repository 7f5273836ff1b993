#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char units[] = ED_UNITS;
static const long sizes[] = {ED_SIZES};

static long parse(char *text)
{
    const char *allowed = units;
    long total = 0;

    do {
        if (!isdigit((unsigned char)*text))
            return -1;
        long count = strtol(text, &text, 10);
        if (count > ED_LIMIT)
            return -2;
        const char *unit = strchr(allowed, *text);
        if (unit == NULL || *text == '\0')
            return -3;
        total += count * sizes[unit - units];
        allowed = unit + 1;
    } while (*++text != '\0');
    return total;
}

int main(void)
{
    char word[64];
    long balance = 0;

    while (scanf("%63s", word) == 1) {
        int negative = word[0] == '-';
        long value = parse(word + negative);
        if (value < 0) {
            printf("cannot read %s\n", word);
            return -value;
        }
        balance += negative ? -value : value;
        printf("%ld\n", balance);
    }
    return 0;
}
