#include <stdint.h>
#include <stdio.h>

static unsigned char window[ED_WINDOW];

static uint32_t rotate(uint32_t value, unsigned count)
{
    return value << count | value >> (32 - count);
}

static uint32_t roll(uint32_t hash, unsigned position, int byte)
{
    unsigned char *slot = &window[position % ED_WINDOW];
    uint32_t leaving = rotate(*slot * ED_SPREAD, ED_WINDOW);

    *slot = byte;
    return rotate(hash, 1) ^ leaving ^ (*slot * ED_SPREAD);
}

int main(void)
{
    uint32_t hash = 0;
    unsigned position = 0;
    unsigned start = 0;
    int c;

    while ((c = getchar()) != EOF) {
        hash = roll(hash, position++, c);
        unsigned length = position - start;
        if (length == ED_LONGEST || (length >= ED_SHORTEST && (hash >> 9 & 15) == ED_TARGET)) {
            printf("%u+%u %08x\n", start, length, hash);
            start = position;
        }
    }
    printf("tail %u %08x\n", position - start, hash);
    return start == position ? 0 : 3;
}
