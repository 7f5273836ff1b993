#include <stdio.h>
#include <string.h>

static const char alphabet[] = ED_ALPHABET;
static const int weights[] = {ED_WEIGHTS};

static int expected_symbol(const char *serial, int length)
{
    int sum = ED_START;
    int place = 0;

    for (int i = length - 1; i >= 0; i--) {
        if (serial[i] == '-')
            continue;
        const char *found = strchr(alphabet, serial[i]);
        if (found == NULL)
            return EOF;
        int product = (found - alphabet) * weights[place++ % 5];
        sum += product / 23 + product % 23;
    }
    return alphabet[sum % 23];
}

int main(void)
{
    char serial[32];
    int rejected = 0;

    while (scanf("%31s", serial) == 1) {
        int last = strlen(serial) - 1;
        int symbol = expected_symbol(serial, last);
        if (symbol == EOF || last < 4) {
            printf("%s malformed\n", serial);
            rejected++;
        } else if (serial[last] == '?') {
            printf("%.*s%c\n", last, serial, symbol);
        } else {
            printf("%s %s\n", serial, serial[last] == symbol ? "good" : "bad");
        }
    }
    return rejected % 10;
}
