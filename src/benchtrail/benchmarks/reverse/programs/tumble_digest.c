#include <stdint.h>
#include <stdio.h>

struct sponge {
    uint16_t lanes[5];
    unsigned filled;
};

static const struct sponge fresh = {{ED_LANES}, 0};
static const int twists[] = {ED_TWISTS};
static const unsigned char nibbles[] = {ED_NIBBLES};

static uint16_t substitute(uint16_t lane)
{
    return (lane & 0x0ff0) | nibbles[lane >> 12] | nibbles[lane & 15] << 12;
}

static void stir(struct sponge *sponge, int rounds)
{
    uint16_t *lanes = sponge->lanes;

    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < 5; i++) {
            uint16_t mixed = lanes[i] + (lanes[(i + 1) % 5] & ~lanes[(i + 3) % 5]);
            mixed = mixed << twists[i] | mixed >> (16 - twists[i]);
            lanes[i] = substitute(mixed) ^ (round * ED_ROUND_KEY);
        }
    }
    sponge->filled = 0;
}

static void absorb(struct sponge *sponge, unsigned byte)
{
    sponge->lanes[sponge->filled / 2] ^= byte << (sponge->filled % 2 * 8);
    if (++sponge->filled == 6)
        stir(sponge, 2);
}

static unsigned squeeze(struct sponge *sponge)
{
    sponge->lanes[4] -= sponge->filled + ED_PADDING;
    stir(sponge, ED_FINAL_ROUNDS);
    return sponge->lanes[0];
}

int main(void)
{
    struct sponge line = fresh;
    struct sponge chain = fresh;
    int c;

    while ((c = getchar()) != EOF) {
        if (c == '\n') {
            unsigned digest = squeeze(&line);
            printf("%04x\n", digest);
            absorb(&chain, digest >> 8);
            absorb(&chain, digest & 0xff);
            line = fresh;
        } else if (c != '\r') {
            absorb(&line, c);
        }
    }
    for (int i = 0; i < 3; i++)
        printf("%04x", squeeze(&chain));
    putchar('\n');
    return line.filled;
}
