#include <stdio.h>

#define LAMPS ED_LAMPS

struct row {
    unsigned pattern;
    unsigned recipe;
};

static struct row basis[LAMPS];
static int switches;

static unsigned wire(unsigned pattern)
{
    return pattern ^ ((pattern & ED_COUPLED) << ED_LEAK);
}

static int top_bit(unsigned pattern)
{
    int bit = 0;
    while ((pattern >>= 1) != 0)
        bit++;
    return bit;
}

static struct row reduce(unsigned pattern)
{
    struct row row = {pattern, 0};
    for (int bit = top_bit(pattern); bit >= 0; bit--) {
        if ((row.pattern >> bit) & 1) {
            row.pattern ^= basis[bit].pattern;
            row.recipe ^= basis[bit].recipe;
        }
    }
    return row;
}

static int add_switch(unsigned pattern)
{
    struct row row = reduce(wire(pattern));
    if (row.pattern == 0) {
        printf("same as %x\n", row.recipe);
        return 1;
    }
    row.recipe |= 1u << switches++;
    basis[top_bit(row.pattern)] = row;
    return 0;
}

static int effort(unsigned recipe)
{
    int total = 0;
    for (int cost = ED_FIRST_COST; recipe != 0; cost += ED_COST_STEP) {
        total += cost * (int)(recipe & 1);
        recipe >>= 1;
    }
    return total;
}

int main(void)
{
    char kind;
    unsigned pattern;
    int redundant = 0;
    while (scanf(" %c %7o", &kind, &pattern) == 2) {
        if (pattern >> LAMPS != 0)
            return 6;
        if (kind == 's') {
            redundant += add_switch(pattern);
        } else if (kind == '?') {
            struct row row = reduce(pattern ^ ED_LIT);
            printf("%o left, effort %d\n", row.pattern, effort(row.recipe));
        } else {
            return 5;
        }
    }
    printf("%d switches\n", switches);
    return redundant % 5;
}
