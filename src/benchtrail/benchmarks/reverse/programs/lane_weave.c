#include <stdint.h>
#include <stdio.h>

static uint32_t deal(uint32_t source, uint32_t lanes)
{
    uint32_t result = 0;
    while (lanes != 0) {
        uint32_t lowest = lanes & -lanes;
        if (source & 1)
            result |= lowest;
        source >>= 1;
        lanes -= lowest;
    }
    return result;
}

static uint32_t collect(uint32_t source, uint32_t lanes)
{
    uint32_t result = ED_PREFIX;
    for (; lanes != 0; lanes >>= 1) {
        if (lanes & 1)
            result = result * 2 + (source & 1);
        source >>= 1;
    }
    return result;
}

int main(void)
{
    unsigned word, lanes;
    int overlaps = 0;
    while (scanf("%8x/%8x", &word, &lanes) == 2) {
        uint32_t dealt = deal(word ^ ED_FLIP, lanes);
        uint32_t rest = collect(word, ~lanes);
        printf("%08x %08x\n", dealt, rest);
        if ((dealt >> ED_SHIFT) & rest)
            overlaps++;
    }
    return overlaps % 7;
}
