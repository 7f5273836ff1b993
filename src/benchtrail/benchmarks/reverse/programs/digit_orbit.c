#include <stdio.h>

#define MODULUS ED_MODULUS

static const int weights[] = {ED_WEIGHTS};

static int next_value(int value)
{
    int sum = ED_OFFSET;
    for (int place = 0; value != 0; place++) {
        int digit = value % ED_BASE;
        sum += digit * (digit + weights[place % 3]);
        value /= ED_BASE;
    }
    return sum % MODULUS;
}

static int follow(int value)
{
    static int seen_at[MODULUS];
    int step = 0;
    value = next_value(value);
    while (seen_at[value] == 0) {
        step++;
        seen_at[value] = step;
        value = next_value(value);
    }
    printf("%d new, joins %d at step %d\n", step, value, seen_at[value]);
    return step;
}

int main(void)
{
    int start;
    int total = 0;
    while (scanf("%9d", &start) == 1) {
        if (start < 0)
            return 9;
        total += follow(start);
    }
    return total % 8;
}
