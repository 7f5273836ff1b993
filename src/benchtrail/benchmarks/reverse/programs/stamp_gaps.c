#include <stdio.h>

#define RANGE ED_RANGE

static int needed[RANGE];
static int improved;

static void add_stamp(int value)
{
    int cost = value % ED_ROUND == 0 ? 2 : 3;
    for (int amount = value; amount < RANGE; amount++) {
        int with = needed[amount - value] + cost;
        if (amount % ED_LUCKY == 0)
            with--;
        if (with < needed[amount]) {
            needed[amount] = with;
            improved++;
        }
    }
}

static int report(void)
{
    int gaps = 0;
    int total = 0;
    for (int amount = 1; amount < RANGE; amount++) {
        if (needed[amount] > ED_BUDGET)
            gaps++;
        total += needed[amount] + amount;
    }
    printf("%d gaps, %d improved, weight %d\n", gaps, improved, total);
    return gaps;
}

int main(void)
{
    int value;
    int gaps = 0;
    for (int amount = RANGE - 1; amount > 0; amount--)
        needed[amount] = ED_UNPAID;
    for (int left = 9; left > 0 && scanf("%4d", &value) == 1; left--) {
        if (value < 2)
            return 6;
        add_stamp(value);
        gaps = report();
    }
    return gaps % 4;
}
