#include <stdio.h>

struct ratio {
    long top;
    long bottom;
};

static long common_divisor(long a, long b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static struct ratio reduced(long top, long bottom)
{
    long divisor = common_divisor(top, bottom);
    return (struct ratio){top / divisor, bottom / divisor};
}

static struct ratio approach(struct ratio target)
{
    struct ratio low = {0, 1};
    struct ratio high = {1, 1};
    for (int step = 1;; step++) {
        long weight = step % ED_PERIOD == 0 ? ED_SKEW : 1;
        struct ratio middle = reduced(low.top * weight + high.top, low.bottom * weight + high.bottom);
        long side = middle.top * target.bottom - target.top * middle.bottom;
        if (middle.bottom > ED_FINEST)
            return middle;
        if (side < 0) {
            putchar(ED_UP);
            low = middle;
        } else if (side > 0) {
            putchar(ED_DOWN);
            high = middle;
        } else {
            return middle;
        }
    }
}

static int split(struct ratio rest)
{
    for (int term = 0; term < 3; term++) {
        long unit = (rest.bottom + rest.top - 1) / rest.top;
        if (unit % ED_TABOO == 0)
            unit++;
        printf(" 1/%ld", unit);
        rest = reduced(rest.top * unit - rest.bottom, rest.bottom * unit);
        if (rest.top == 0)
            return 0;
    }
    printf(" and %ld/%ld", rest.top, rest.bottom);
    return 1;
}

int main(void)
{
    struct ratio target;
    int inexact = 0;
    long tally = 0;
    while (scanf("%6ld of %6ld", &target.top, &target.bottom) == 2) {
        if (target.top <= 0 || target.top >= target.bottom)
            return 9;
        struct ratio near = approach(target);
        printf(" %ld/%ld =", near.top, near.bottom);
        inexact += split(near);
        tally = (tally * ED_CARRY + near.bottom) % 9973;
        printf(" [%ld]\n", tally);
    }
    return inexact % 5;
}
