#include <stdio.h>
#include <stdlib.h>

enum symbol { ZERO, ONE, LEADER, REPEAT, NOISE };

static const int marks[] = {ED_MARKS};
static const int spaces[] = {ED_SPACES};

static int near(int measured, int nominal)
{
    return abs(measured - nominal) <= ED_JITTER + nominal / 16;
}

static enum symbol classify(int mark, int space)
{
    enum symbol symbol = ZERO;

    while (symbol != NOISE && !(near(mark, marks[symbol]) && near(space, spaces[symbol])))
        symbol++;
    return symbol;
}

static int unpack(unsigned frame)
{
    unsigned device = frame & 31;
    unsigned key = frame >> 5 & 127;
    unsigned check = (device * ED_FACTOR + (key ^ key >> 4)) & 15;

    if (check != frame >> 12) {
        printf("garbled %04x\n", frame);
        return EOF;
    }
    printf("device %u key %u\n", device, key);
    return key;
}

int main(void)
{
    unsigned frame = 0;
    int missing = 0;
    int key = EOF;
    int held = 0;
    int mark;
    int space;

    while (scanf("%6d %6d", &mark, &space) == 2) {
        enum symbol symbol = classify(mark, space);
        if (symbol > ONE && missing > 0) {
            printf("short by %d\n", missing);
            missing = 0;
        }
        if (symbol == LEADER) {
            missing = 16;
            key = EOF;
            held = 0;
        } else if (symbol == REPEAT) {
            if (key != EOF && ++held >= ED_DELAY)
                printf("key %d x%d\n", key, held);
        } else if (symbol == NOISE) {
            printf("noise %d/%d\n", mark, space);
            key = EOF;
        } else if (missing > 0) {
            frame = frame >> 1 | symbol << 15;
            if (--missing == 0)
                key = unpack(frame);
        }
    }
    return missing > 0;
}
