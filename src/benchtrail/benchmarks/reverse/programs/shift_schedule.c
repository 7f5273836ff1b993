#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static const int sizes[] = {ED_SIZES};
static int ahead;
static int column;

static void advance(void)
{
    ahead = getchar();
    column++;
}

static int accept(int c)
{
    if (ahead != c)
        return 0;
    advance();
    return 1;
}

static void require(int condition, int status)
{
    if (!condition) {
        printf("column %d\n", column);
        exit(status);
    }
}

static int number(int limit)
{
    int value = 0;

    require(isdigit(ahead), 1);
    while (isdigit(ahead)) {
        value = value * 10 + ahead - '0';
        require(value < limit, 2);
        advance();
    }
    return value;
}

static uint64_t term(int size)
{
    int first = 0;
    int last = size - 1;
    uint64_t bits = 0;

    if (!accept('*')) {
        first = number(size);
        last = accept('-') ? number(size) : first;
    }
    int step = accept('/') ? number(size) : 1;
    require(step != 0, 3);
    if (last < first)
        last += size;
    for (int i = first; i <= last; i += step)
        bits |= (uint64_t)1 << i % size;
    return bits;
}

static uint64_t field(int size)
{
    uint64_t bits = 0;

    do {
        if (accept(ED_EXCEPT))
            bits &= ~term(size);
        else
            bits |= term(size);
    } while (accept(','));
    require(bits != 0, 4);
    return bits;
}

static int following(uint64_t bits, int size, int *value)
{
    int wrapped = 0;

    do {
        if (++*value == size) {
            *value = 0;
            wrapped = 1;
        }
    } while (!(bits >> *value & 1));
    return wrapped;
}

int main(void)
{
    uint64_t allowed[3];
    int now[] = {ED_START};

    advance();
    for (int i = 0; i < 3; i++) {
        allowed[i] = field(sizes[i]);
        require(i == 2 || accept(' '), 5);
        following(allowed[i], sizes[i], &now[i]);
    }
    for (int shown = 0; shown < ED_SHOWN; shown++) {
        printf("day %d %02d:%02d\n", now[2], now[1], now[0]);
        for (int i = 0; i < 3; i++) {
            if (!following(allowed[i], sizes[i], &now[i]))
                break;
        }
    }
    return 0;
}
