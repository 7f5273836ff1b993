#include <stdio.h>

#define COLUMNS ED_COLUMNS

static const unsigned factors[2] = {ED_FACTORS};
static unsigned shelf[2][COLUMNS];
static unsigned spare;

static unsigned *place(int row, unsigned key)
{
    unsigned mixed = (key * factors[row]) >> ED_SHIFT;
    return &shelf[row][mixed % COLUMNS];
}

static unsigned *locate(unsigned key)
{
    if (*place(0, key) == key)
        return place(0, key);
    if (*place(1, key) == key)
        return place(1, key);
    return spare == key ? &spare : NULL;
}

static unsigned insert(unsigned key)
{
    int row = key & 1;
    for (int kicks = 0; kicks < ED_KICKS; kicks++) {
        unsigned *cell = place(row, key);
        unsigned displaced = *cell;
        *cell = key;
        if (displaced == 0) {
            printf("row %d after %d\n", row, kicks);
            return 0;
        }
        key = displaced;
        row = 1 - row;
    }
    unsigned lost = spare;
    spare = key;
    return lost;
}

static void show(void)
{
    for (int column = 0; column < COLUMNS; column++)
        printf("%u|%u ", shelf[0][column], shelf[1][column]);
    printf("[%u]\n", spare);
}

int main(void)
{
    char sign;
    unsigned key;
    int losses = 0;
    while (scanf(" %c%5u", &sign, &key) == 2) {
        if (key == 0)
            return 8;
        unsigned *cell = locate(key);
        if (sign == '+') {
            unsigned lost = cell == NULL ? insert(key) : 0;
            if (lost != 0) {
                printf("%s %u\n", ED_LOST, lost);
                losses++;
            }
        } else if (sign != '-') {
            return 9;
        } else if (cell != NULL) {
            *cell = 0;
        } else {
            printf("no %u\n", key);
        }
    }
    show();
    return losses % 6;
}
