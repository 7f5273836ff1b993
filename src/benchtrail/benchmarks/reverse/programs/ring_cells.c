#include <stdint.h>
#include <stdio.h>

#define WIDTH ED_WIDTH
#define ALL ((1u << WIDTH) - 1)

static uint32_t turn(uint32_t cells, int by)
{
    return ((cells << by) | (cells >> (WIDTH - by))) & ALL;
}

static uint32_t evolve(uint32_t cells, uint32_t before)
{
    uint32_t near = turn(cells, ED_NEAR);
    uint32_t far = turn(cells, ED_FAR);
    return ((near & ~cells) | (far & ED_FERTILE)) ^ before;
}

int main(void)
{
    uint32_t cells = 0;
    uint32_t before = ED_HISTORY;
    int c = getchar();
    while (c == '#' || c == '.') {
        cells = cells * 2 + (c == '#');
        c = getchar();
    }
    int rounds;
    if (cells > ALL || scanf("%2d", &rounds) != 1)
        return 2;
    while (rounds-- > 0) {
        uint32_t next = evolve(cells, before);
        before = cells;
        cells = next;
        for (int bit = WIDTH - 1; bit >= 0; bit--)
            putchar((cells >> bit) & 1 ? '#' : '.');
        putchar('\n');
    }
    return 0;
}
