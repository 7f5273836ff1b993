#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define WIDTH ED_WIDTH
#define HEIGHT 5
#define SQUARES (WIDTH * HEIGHT)
#define BOARD ((1ull << SQUARES) - 1)
#define WEST_EDGE (BOARD / ((1ull << WIDTH) - 1))
#define EAST_EDGE (WEST_EDGE << (WIDTH - 1))

enum direction { EAST, SOUTH, WEST, NORTH };

struct position {
    uint64_t mine;
    uint64_t theirs;
};

static const uint64_t rocks = ED_ROCKS;
static const uint64_t prizes = ED_PRIZES;

static uint64_t slide(uint64_t stones, enum direction direction)
{
    switch (direction) {
    case EAST:
        return (stones & ~EAST_EDGE) << 1;
    case SOUTH:
        return (stones << WIDTH) & BOARD;
    case WEST:
        return (stones & ~WEST_EDGE) >> 1;
    default:
        return stones >> WIDTH;
    }
}

static uint64_t around(uint64_t stones)
{
    uint64_t result = 0;
    for (enum direction direction = EAST; direction <= NORTH; direction++)
        result |= slide(stones, direction);
    return result;
}

static int count(uint64_t stones)
{
    int total = 0;
    for (; stones != 0; stones &= stones - 1)
        total++;
    return total;
}

static uint64_t vacant(struct position p)
{
    return ~(p.mine | p.theirs | rocks);
}

static uint64_t leap_origin(struct position p, uint64_t square)
{
    for (enum direction direction = EAST; direction <= NORTH; direction++) {
        uint64_t origin = slide(slide(square, direction), direction) & p.mine;
        if (origin != 0)
            return origin;
    }
    return 0;
}

static bool play(struct position *p, uint64_t square)
{
    if ((square & vacant(*p)) == 0)
        return false;
    if ((around(square) & p->mine) == 0) {
        uint64_t origin = leap_origin(*p, square);
        if (origin == 0)
            return false;
        p->mine -= origin;
    }
    uint64_t sheltered = around(rocks) & prizes;
    uint64_t captured = around(square) & p->theirs & ~sheltered;
    uint64_t mover = p->mine | square | captured;
    p->mine = p->theirs - captured;
    p->theirs = mover;
    return true;
}

static int strength(uint64_t stones, uint64_t open)
{
    return count(stones) * ED_STONE + count(stones & prizes) * ED_PRIZE + count(around(stones) & open);
}

static int balance(struct position p)
{
    return strength(p.theirs, vacant(p)) - strength(p.mine, vacant(p));
}

static void reply(struct position *p)
{
    struct position best = {p->theirs, p->mine};
    int choice = SQUARES;
    for (int index = 0; index < SQUARES; index++) {
        struct position trial = *p;
        if (play(&trial, 1ull << index) && (choice == SQUARES || balance(trial) > balance(best))) {
            best = trial;
            choice = index;
        }
    }
    *p = best;
    if (choice == SQUARES)
        puts(ED_PASS);
    else
        printf("%c%d %+d\n", 'a' + choice % WIDTH, choice / WIDTH + 1, balance(best));
}

static void draw(struct position p)
{
    for (int index = 0; index < SQUARES; index++) {
        int code = (p.mine >> index & 1) + (p.theirs >> index & 1) * 2 + (rocks >> index & 1) * 3;
        putchar(".xo#"[code]);
        if (index % WIDTH == WIDTH - 1)
            putchar('\n');
    }
}

int main(void)
{
    struct position p = {1, 1ull << (SQUARES - 1)};
    unsigned char file;
    unsigned rank;
    int refused = 0;
    while (scanf(" %c%1u", &file, &rank) == 2) {
        unsigned column = file - 'a';
        unsigned row = rank - 1;
        if (column >= WIDTH || row >= HEIGHT)
            return 9;
        if (play(&p, 1ull << (row * WIDTH + column)))
            reply(&p);
        else
            refused++;
    }
    draw(p);
    printf("%d refused, %d held\n", refused, count(p.mine));
    return count(p.mine) > count(p.theirs);
}
